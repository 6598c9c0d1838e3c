#include <bench/grid.hpp>

namespace histocl::bench {

std::vector<grid_range> all_grid_ranges() {
  using enum grid_type;
  // The bounds of i32 are less than 2^31 apart, as CUB subtracts them in an int.
  return {{u8, "u8", 3, 250, 0, 256},
          {u16, "u16", 317, 65'003, 0, 65'536},
          {i32, "i32", -1'000'000'007, 999'999'937, -1.02e9, 1.02e9},
          {f32, "f32", -1.7F, 3.14159F, -1.75, 3.2},
          {f64, "f64", -273.15, 1234.567, -290, 1250}};
}

std::vector<grid_axis> all_grid_axes() {
  std::vector<grid_axis> axes;
  for (const grid_range& range : all_grid_ranges()) {
    const bool is_narrow = range.type == grid_type::u8 || range.type == grid_type::u16;
    for (const std::uint32_t bins : {100, 1000, 50'000, 3'000'000}) {
      if (is_narrow && bins > range.hi - range.lo) continue;
      axes.push_back({range, "grid-" + range.type_name + "-" + std::to_string(bins), bins});
    }
  }
  return axes;
}

std::vector<std::size_t> grid_sizes(bool is_quick) {
  if (is_quick) return {1 << 16, 1 << 20};
  return {1 << 16, 1 << 20, 1 << 24, 1 << 28};
}

}  // namespace histocl::bench
