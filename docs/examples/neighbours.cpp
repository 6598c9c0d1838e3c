// Counts each particle's neighbours within a radius, in 3-D, and checks that against brute force.

#include <random>

#include "example.hpp"

constexpr const char* count_neighbours = R"(
__kernel void count_neighbours(CELLS_AXES_PARAMETERS, CELLS_PARAMETERS(grid),
                               __global const float* xyz, float radius, __global uint* neighbours) {
  const cells_axes_t axes = CELLS_AXES;
  const float3 me = vload3(get_global_id(0), xyz);
  uint found = 0, other;
  cells_cursor_t near = cells_around(&axes, 0, me.x, me.y, me.z, 1);
  while (cells_global_next(CELLS_GLOBAL(grid), &near, &other)) {
    const float3 apart = vload3(other, xyz) - me;
    found += other != get_global_id(0) && dot(apart, apart) <= radius * radius;
  }
  neighbours[get_global_id(0)] = found;
}
)";

void neighbours(const hc::runtime& runtime, compute::command_queue& queue) {
  // At whole numbers, so that the host and the device can't round a distance differently.
  constexpr std::size_t particles = 1000;
  constexpr float radius = 10;
  std::mt19937 random;
  std::vector<float> xyz(3 * particles);
  for (float& coordinate : xyz) coordinate = static_cast<float>(random() % 100);
  const hc::view positions = hc::upload(runtime, xyz);

  // A cell is as wide as the radius, so neighbours are at most one cell away.
  const std::vector axes(3, hc::regular(10, 0, 100));
  const hc::dataset points = hc::points(hc::interleaved(positions, 3));
  auto plan = hc::plan_grouping(runtime, points, axes);
  const hc::groups grid = plan.make_output();
  plan.enqueue(queue, points, grid);

  const hc::kernel_library cells(runtime, "cells",
                                 {.axes = axes, .sample_types = std::vector(3, positions.type())});
  compute::kernel kernel(build(runtime, cells.source() + count_neighbours), "count_neighbours");
  const hc::view counts = hc::allocate(runtime, hc::scalar_type::uint32, particles);
  cl_uint next = cells.set_axes(kernel, 0);
  next = cells.set_container(kernel, next, grid);
  set_args(kernel, next, positions.buffer(), radius, counts.buffer());
  queue.enqueue_1d_range_kernel(kernel, 0, particles, 0);

  std::vector<std::uint32_t> expected(particles);
  for (std::size_t pair = 0; pair < particles * particles; ++pair) {
    const float* const a = &xyz[pair / particles * 3];
    const float* const b = &xyz[pair % particles * 3];
    const auto square = [&](int k) { return (a[k] - b[k]) * (a[k] - b[k]); };
    expected[pair / particles] +=
        a != b && square(0) + square(1) + square(2) <= radius * radius ? 1 : 0;
  }
  std::cout << (hc::download<std::uint32_t>(counts, queue) == expected ? "agrees" : "differs")
            << '\n';
}

// > agrees
