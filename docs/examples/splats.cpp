// Lists the splats that touch each tile of a screen, nearest first, as a renderer blends them.

#include "example.hpp"

void splats(const hc::runtime& runtime, compute::command_queue& queue) {
  // Top, left, bottom and right, in pixels.
  const hc::columns bounds = hc::interleaved(
      hc::upload(runtime, std::vector<float>{2, 2, 10, 20, -5, -5, 99, 99, 20, 18, 25, 30}), 4);
  const hc::view depths = hc::upload(runtime, std::vector<float>{3, 9, 1});
  const hc::dataset footprints = hc::boxes(bounds.select({0, 1}), bounds.select({2, 3}));
  const hc::axis side = hc::regular(2, 0, 32);

  auto binning = hc::plan_grouping(runtime, footprints, {side, side}, {.max_entries = 100});
  const hc::groups tiles = binning.make_output();
  const hc::dataset by_depth = hc::by_bin(depths, tiles).carrying(tiles.items);
  auto sorting = hc::plan_sort(runtime, by_depth);
  const hc::list_output sorted = sorting.make_output();

  // For each frame:
  binning.enqueue(queue, footprints, tiles);
  sorting.enqueue(queue, by_depth, sorted);

  hc::check_status(tiles.status, queue);
  const auto offsets = hc::download<std::uint32_t>(tiles.offsets, queue);
  print("offsets", offsets);
  print("splats", hc::download<std::uint32_t>(sorted.values.slice(0, offsets.back()), queue));
}

// > offsets: 0 2 4 5 7
// > splats: 0 1 0 1 1 2 1
