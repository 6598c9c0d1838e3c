// Each work-group bins its own four points in local memory, and counts each one's close neighbours.

#include "example.hpp"

constexpr const char* count_close = R"(
__kernel void count_close(LINE_AXES_PARAMETERS, __global const float* x, __global uint* close) {
  __local line_storage_t storage;
  __local uint scratch[2 * 4];  // two for each work-item of the group
  const line_local_t cells = line_local(&storage);
  const line_axes_t axes = LINE_AXES;
  const uint me = get_global_id(0), my_bin = line_bin_of(&axes, x[me]);

  line_local_zero(cells);               // the whole group; has its own barriers
  line_local_count(cells, my_bin);
  line_local_finalize(cells, scratch);  // the whole group; has its own barriers
  line_local_fill(cells, my_bin, me);
  barrier(CLK_LOCAL_MEM_FENCE);         // yours, between the last fill and the first read

  uint found = 0, other;
  line_cursor_t near = line_around(&axes, 0, x[me], 1);
  while (line_local_next(cells, &near, &other)) found += other != me && fabs(x[other] - x[me]) <= 1;
  close[me] = found;
}
)";

void local_container(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view x = hc::upload(runtime, std::vector<float>{1, 1.5, 2.5, 7, /**/ 1, 5, 9, 9.5});
  const hc::view close = hc::allocate(runtime, hc::scalar_type::uint32, x.size());

  constexpr std::size_t work_group_size = 4;
  const hc::axis axis = hc::regular(10, 0, 10);
  const hc::kernel_library line(runtime, "line",
                                {.axes = {axis},
                                 .sample_types = {x.type()},
                                 .local_keys = axis.extent(),
                                 .local_capacity = work_group_size});

  compute::kernel kernel(build(runtime, line.source() + count_close), "count_close");
  set_args(kernel, line.set_axes(kernel, 0), x.buffer(), close.buffer());
  queue.enqueue_1d_range_kernel(kernel, 0, x.size(), work_group_size);
  print("close", hc::download<std::uint32_t>(close, queue));
}

// > close: 1 2 1 0 0 0 1 1
