// Thins a point cloud out to one centroid in each occupied voxel, of a grid of 10^15.

#include "example.hpp"

void voxels(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::columns xyz = hc::interleaved(
      hc::upload(runtime, std::vector<float>{7.25, 1, 2, -300, 0, 0, 7.75, 1.5, 2}), 3);
  const hc::dataset cloud = hc::points(xyz).weighted(xyz, {.statistics = {hc::statistic::mean}});
  const hc::axis metres = hc::regular(100'000, -50'000, 50'000);

  auto occupied = hc::plan_sparse(runtime, cloud, {metres, metres, metres},
                                  {.max_keys = 1000, .with_bins = true});
  const hc::sparse_output keys = occupied.make_output();
  const hc::dataset by_voxel = hc::by_key(cloud, keys.bins);
  auto averaging = hc::plan_histogram(runtime, by_voxel, hc::integer(0, occupied.max_keys()));
  const hc::histogram_output centroids = averaging.make_output();

  // For each scan of the scene:
  occupied.enqueue(queue, cloud, keys);
  averaging.enqueue(queue, by_voxel, centroids);

  hc::check_status(keys.status, queue);
  const std::uint32_t found = hc::download<std::uint32_t>(keys.offsets, queue).back();
  print("points", hc::download<std::uint32_t>(keys.counts.slice(0, found), queue));
  print("x",
        hc::download<double>(centroids.weights[0][hc::statistic::mean].slice(0, found), queue));
  print("y",
        hc::download<double>(centroids.weights[1][hc::statistic::mean].slice(0, found), queue));
}

// > points: 1 2
// > x: -300 7.5
// > y: 0 1.25
