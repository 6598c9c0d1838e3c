#include <bench/neighbour_run.hpp>

#include <cmath>
#include <stdexcept>

namespace histocl::bench {
namespace {

// With IS_SORTED the points are in the order of the lists, and no item number is read.
constexpr const char* neighbour_source = R"(
#define PARAMETERS CELLS_AXES_PARAMETERS, CELLS_PARAMETERS(grid), __global const float4* points, __global uint* found
#define IS_NEAR(other) (dot(points[other] - me, points[other] - me) < 1.f / (SIDE * SIDE))

__kernel void by_cursor(PARAMETERS) {
  const cells_axes_t axes = CELLS_AXES;
  const float4 me = points[get_global_id(0)];
  cells_cursor_t near = cells_around(&axes, 0, me.x, me.y, me.z, 1);
  uint count = 0, other, end;
  while (!IS_SORTED && cells_global_next(CELLS_GLOBAL(grid), &near, &other)) count += IS_NEAR(other);
  while (IS_SORTED && cells_global_next_range(CELLS_GLOBAL(grid), &near, &other, &end)) {
    for (; other < end; ++other) count += IS_NEAR(other);
  }
  found[get_global_id(0)] = count;
}

__kernel void by_loop(PARAMETERS) {
  const cells_global_t grid = CELLS_GLOBAL(grid);
  const float4 me = points[get_global_id(0)];
  const int4 own = convert_int4(me * SIDE), low = max(own - 1, 0), high = min(own + 1, SIDE - 1);
  uint count = 0;
  for (int x = low.x; x <= high.x; ++x)
    for (int y = low.y; y <= high.y; ++y)
      for (int z = low.z; z <= high.z; ++z) {
        const uint cell = (x * SIDE + y) * SIDE + z, end = grid.offsets[cell + 1];
        for (uint k = grid.offsets[cell]; k < end; ++k) count += IS_NEAR(IS_SORTED ? k : grid.items[k]);
      }
  found[get_global_id(0)] = count;
})";

/// On a lattice so coarse that every distance is exact, and within their cells.
std::vector<float> points_of(const list_job& task, const outcome& lists, bool is_sorted) {
  std::vector<float> points(4 * task.items);
  for (std::size_t k = 0; k < task.items; ++k) {
    for (std::size_t d = 0; d < 3; ++d) {
      const float x = task.samples[d * task.items + (is_sorted ? lists.values[k] : k)];
      points[4 * k + d] = std::floor(x * 4096) / 4096;
    }
  }
  return points;
}

/// Checks some of the points against all.
void check_neighbours(const std::vector<float>& points, float reach,
                      const std::vector<std::uint32_t>& found) {
  for (std::size_t me = 0; me < found.size(); me += found.size() / 64 + 1) {
    std::uint32_t count = 0;
    for (std::size_t other = 0; other < found.size(); ++other) {
      float square = 0;
      for (std::size_t d = 0; d < 3; ++d) {
        const float apart = points[4 * other + d] - points[4 * me + d];
        square += apart * apart;
      }
      count += square < reach * reach ? 1 : 0;
    }
    if (found[me] != count) throw std::runtime_error("a count of neighbours is wrong");
  }
}

}  // namespace

void run_neighbours(referee& rows, contender& device, const list_job& task, const outcome& lists) {
  const runtime& owner = device.owner();
  const bool is_sorted = task.shape.extra == list_extra::ranges;
  const std::vector<float> points = points_of(task, lists, is_sorted);
  const view on_device = upload(owner, points);
  const groups grid{upload(owner, lists.offsets), upload(owner, lists.values)};
  const auto prepare = [&](const char* name, const policy& chosen) {
    const auto cells = std::make_shared<kernel_library>(
        owner, "cells",
        library_options{.axes = std::vector(3, regular(task.shape.side, 0, 1)),
                        .sample_types = std::vector(3, scalar_type::float32),
                        .policy = chosen});
    const std::string source =
        detail::concat(cells->source(), "#define SIDE ", task.shape.side, "\n#define IS_SORTED ",
                       is_sorted ? 1 : 0, neighbour_source);
    compute::kernel search(compute::program::build_with_source(source, owner.context()), name);
    const view found = allocate(owner, scalar_type::uint32, task.items);
    device.spoil(found);
    const cl_uint next = cells->set_container(search, cells->set_axes(search, 0), grid);
    search.set_arg(next, on_device.buffer());
    search.set_arg(next + 1, found.buffer());
    return trial{[&, search, cells] {
                   device.queue().enqueue_1d_range_kernel(search, 0, task.items, 128);
                   device.queue().finish();
                 },
                 exactly([&, found] {
                   check_neighbours(points, 1 / static_cast<float>(task.shape.side),
                                    download<std::uint32_t>(found, device.queue()));
                 })};
  };
  rows.hold({task.shape.name,
             "uniform",
             [&](const policy& chosen) { return prepare("by_cursor", chosen); },
             {{"27 cells", [&] { return prepare("by_loop", {}); }}},
             {},
             true});
}

}  // namespace histocl::bench
