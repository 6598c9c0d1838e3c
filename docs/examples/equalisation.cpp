// Spreads an image's grey levels evenly: histogram, scan and look-up, with no read-back between.

#include "example.hpp"

constexpr const char* equalise = R"(
__kernel void equalise(__global uchar* pixels, __global const uint* counts) {
  __local uchar levels[256];
  __local uint space[2 * 64];
  // Each of 64 work-items takes four levels.
  const uint4 mine = vload4(get_local_id(0), counts);
  uint all;
  const uint before = block_scan(space, mine.x + mine.y + mine.z + mine.w, &all);
  const uint4 reached = before + (uint4)(mine.x, mine.x + mine.y, mine.x + mine.y + mine.z,
                                         mine.x + mine.y + mine.z + mine.w);
  vstore4(convert_uchar4(convert_ulong4(reached) * 255 / all), get_local_id(0), levels);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_global_id(0); i < all; i += get_global_size(0)) pixels[i] = levels[pixels[i]];
})";

void equalisation(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view pixels = hc::upload(runtime, std::vector<std::uint8_t>{100, 101, 101, 104, 102});
  auto plan = hc::plan_histogram(runtime, pixels, hc::integer(0, 256));
  const hc::histogram_output histogram = plan.make_output();

  const hc::work_group_library block(runtime, "block", {.max_work_group_size = 64});
  compute::kernel kernel(build(runtime, block.source() + equalise, block.build_options()),
                         "equalise");
  kernel.set_args(pixels.buffer(), histogram.counts.buffer());
  const compute::event counted = plan.enqueue(queue, pixels, histogram);
  queue.enqueue_1d_range_kernel(kernel, 0, 1024, 64, counted);
  print("pixels", hc::download<std::uint8_t>(pixels, queue));
}

// > pixels: 51 153 153 255 204
