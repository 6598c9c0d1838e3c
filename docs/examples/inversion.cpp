// Turns each track's hits into each hit's tracks, with a count and a fill kernel of our own.

#include "example.hpp"

constexpr const char* invert_map = R"(
__kernel void invert(MAP_PARAMETERS(hits), MAP_PARAMETERS(tracks), uint fills) {
  const map_global_t hits = MAP_GLOBAL(hits), tracks = MAP_GLOBAL(tracks);
  const uint track = get_global_id(0);
  for (uint k = map_global_begin(hits, track); k < map_global_end(hits, track); ++k) {
    if (fills) {
      map_global_fill(tracks, hits.items[k], track);
    } else {
      map_global_count(tracks, hits.items[k]);
    }
  }
}
)";

void inversion(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::container hits_of_track(hc::upload(runtime, std::vector{0U, 3U, 5U, 6U}),
                                    hc::upload(runtime, std::vector{0U, 1U, 3U, 1U, 3U, 3U}));
  auto plan = hc::plan_container(runtime, {.keys = 4, .capacity = 6});
  const hc::container tracks_of_hit = plan.make_output();

  const hc::kernel_library map(runtime, "map");
  compute::kernel kernel(build(runtime, map.source() + invert_map), "invert");
  const cl_uint fills =
      map.set_container(kernel, map.set_container(kernel, 0, hits_of_track), tracks_of_hit);
  const auto for_each_track = [&](cl_uint step) {
    kernel.set_arg(fills, step);
    queue.enqueue_1d_range_kernel(kernel, 0, 3, 0);
  };
  plan.zero(queue, tracks_of_hit);
  for_each_track(0);  // counts
  plan.finalize(queue, tracks_of_hit);
  for_each_track(1);  // fills
  print("offsets", hc::download<std::uint32_t>(tracks_of_hit.offsets, queue));

  // The container is a set of bin lists too.
  const hc::view momenta = hc::upload(runtime, std::vector<float>{1, 20, 300});
  const hc::view through_hit = hc::allocate(runtime, hc::scalar_type::float32, 4);
  hc::reduce(runtime, momenta, tracks_of_hit, through_hit, hc::sums(), queue);
  print("momentum through each hit", hc::download<float>(through_hit, queue));
}

// > offsets: 0 1 3 3 6
// > momentum through each hit: 1 21 0 321
