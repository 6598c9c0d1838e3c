#pragma once

// The grid in which kernels/parts/axis_edges.cl looks up a sample's bin among listed edges. Its
// cells are equal, or widen by equal factors, whichever puts fewer edges into one cell with
// another.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <histocl/detail/axis/guess.hpp>

namespace histocl::detail {

struct grid_shape {
  guess position;
  float offset;
  std::uint32_t shift = 0;

  std::uint32_t cell_of(std::uint64_t key) const {
    const double place = position.at(std::clamp(key, position.lowest(), position.highest()));
    return std::bit_cast<std::uint32_t>(static_cast<float>(place) + offset) >> shift;
  }

  std::uint32_t first_cell() const { return cell_of(position.lowest()); }
  std::uint32_t cells() const { return cell_of(position.highest()) + 1 - first_cell(); }

  /// The edges that are in the cell of the one before, among some thousands that stand for all.
  std::size_t crowded_edges(const threshold_table& table) const {
    const std::uint32_t step = (table.range.last_bin - table.range.first_bin) / 4096 + 1;
    std::size_t crowded = 0;
    for (std::uint32_t bin = table.range.first_bin + 1; bin < table.range.last_bin; bin += step)
      crowded += cell_of(table.thresholds[bin]) == cell_of(table.thresholds[bin + 1]) ? 1 : 0;
    return crowded;
  }

  /// With fine cells, but no finer than helps once they outgrow a GPU's nearest cache.
  grid_shape fitted_to(const threshold_table& table) const {
    const std::uint64_t edges = table.range.last_bin - table.range.first_bin;
    grid_shape fine = *this;
    while (fine.cells() > std::clamp<std::uint64_t>(12 * edges, 2, 1 << 22)) ++fine.shift;
    const std::size_t crowded = fine.crowded_edges(table);
    while (fine.cells() > std::max<std::uint64_t>(4096, 2 * edges)) {
      const grid_shape coarse{position, offset, fine.shift + 1};
      if (coarse.crowded_edges(table) > crowded) break;
      fine = coarse;
    }
    return fine;
  }
};

inline grid_shape fit_grid(const threshold_table& table, const key_space& keys, bool by_value,
                           double max_scale) {
  const key_range& range = table.range;
  // The grid spans the inner edges alone, as the outer ones may be infinite.
  const auto finite_threshold = [&](std::uint32_t bin) {
    return keys.nearest_finite(range.last_bin > range.first_bin ? table.thresholds[bin] : 0);
  };
  guess position(keys, by_value, finite_threshold(range.first_bin + 1),
                 finite_threshold(range.last_bin), max_scale, 0x1p120);
  position.round_scale_to_power_of_two();
  const double low = (std::min)(position.at(position.lowest()), 0.0);
  const double high = position.at(position.highest());
  const double middle = position.at(finite_threshold((range.first_bin + range.last_bin + 1) / 2));

  // Floats are evenly spaced from one power of two to the next. Beside an offset of at least 1, it
  // makes no difference whether a device flushes denormals.
  const double binade = std::ldexp(2, std::ilogb((std::max)(high - low, 1.0)));
  const grid_shape equal = grid_shape{position, static_cast<float>(binade - low)}.fitted_to(table);
  const double above = high - middle;
  if (low < 0 || above <= 2 * middle) return equal;

  // With this start, the first, the middle and the last edge are in equal ratios.
  const double start = (std::max)(middle * middle / (above - middle), 1.0);
  const grid_shape widening = grid_shape{position, static_cast<float>(start)}.fitted_to(table);
  return widening.crowded_edges(table) < equal.crowded_edges(table) ? widening : equal;
}

inline std::vector<std::uint64_t> grid_words(const grid_shape& grid, const threshold_table& table,
                                             const key_space& keys) {
  // The bin at the start of each cell, and then that at the end of the last.
  std::vector<std::uint32_t> bins = {table.range.first_bin};
  const std::uint32_t first_cell = grid.first_cell();
  for (std::uint32_t bin = table.range.first_bin + 1; bin <= table.range.last_bin; ++bin)
    bins.resize(grid.cell_of(table.thresholds[bin]) - first_cell + std::size_t{1}, bin - 1);
  bins.push_back(table.range.last_bin);

  std::vector<std::uint64_t> words;
  words.reserve(bins.size() * (keys.is_wide() ? 2 : 1));
  for (std::size_t cell = 0; cell < bins.size(); ++cell) {
    const std::uint32_t edges = cell + 1 < bins.size() ? bins[cell + 1] - bins[cell] : 0;
    const std::uint64_t last_key =
        edges > 0 ? table.thresholds[bins[cell] + 1] - 1 : ~std::uint64_t{0};
    const std::uint64_t marked = bins[cell] | (edges > 1 ? 1U << 31 : 0);
    words.push_back(keys.is_wide() ? marked : marked | last_key << 32);
    if (keys.is_wide()) words.push_back(last_key);
  }
  return words;
}

}  // namespace histocl::detail
