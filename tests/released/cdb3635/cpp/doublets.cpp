// Pairs each hit of a detector's inner layer with the next layer's hits at nearly the same angle.
// The angle wraps at pi, and each inner hit's partners are appended as one list.

#include <numbers>

#include "example.hpp"

constexpr const char* pair_hits = R"(
__kernel void pair_hits(HITS_AXES_PARAMETERS, HITS_PARAMETERS(by_phi), HITS_PARAMETERS(pairs),
                        __global const float* phi, float window) {
  const hits_axes_t axes = HITS_AXES;
  const uint inner = get_global_id(0), outer_layer = 1;
  uint list[8] = {inner}, size = 1, outer;
  hits_cursor_t near = hits_window(&axes, outer_layer, phi[inner] - window, phi[inner] + window);
  while (size < 8 && hits_global_next(HITS_GLOBAL(by_phi), &near, &outer)) {
    if (fabs(remainder(phi[outer] - phi[inner], 2 * M_PI_F)) <= window) list[size++] = outer;
  }
  if (size > 1) hits_global_append(HITS_GLOBAL(pairs), list, size);
})";

void doublets(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view phi = hc::upload(runtime, std::vector<float>{1, 3.1F, /**/ -3.1F, 0, 3.05F, 1.3F});
  const hc::dataset layers = hc::dataset(phi).segmented(hc::upload(runtime, std::vector{0, 2, 6}));
  const hc::axis angle =
      hc::regular(128, -std::numbers::pi, std::numbers::pi, {.outside = hc::outside::wrap});
  auto grouping = hc::plan_grouping(runtime, layers, angle);
  const hc::groups by_phi = grouping.make_output();
  grouping.enqueue(queue, layers, by_phi);

  auto lists = hc::plan_container(runtime, {.keys = 2, .capacity = 16, .is_bulk = true});
  const hc::container pairs = lists.make_output();
  const hc::kernel_library hits(runtime, "hits", {{angle}, {phi.type()}});
  compute::kernel kernel(build(runtime, hits.source() + pair_hits), "pair_hits");
  const cl_uint next = hits.set_container(kernel, hits.set_axes(kernel, 0), by_phi);
  set_args(kernel, hits.set_container(kernel, next, pairs), phi.buffer(), 0.1F);

  lists.zero(queue, pairs);
  queue.enqueue_1d_range_kernel(kernel, 0, 2, 0);
  hc::check_status(pairs.status, queue, lists.finalize(queue, pairs));
  const auto offsets = hc::download<std::uint32_t>(pairs.offsets, queue);
  print("inner hit and partners",
        hc::download<std::uint32_t>(pairs.items.slice(0, offsets.back()), queue));
}

// > inner hit and partners: 1 4 2
