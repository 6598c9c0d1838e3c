#pragma once

// The jobs that go on from a histogram. Shared with the CUDA peers, so it needs only C++17.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <bench/trial.hpp>

namespace histocl::bench {

/// Each says what its outcome's `values` are.
enum class step : std::uint8_t {
  /// Item numbers, by key within each segment.
  sort,
  /// Running sums of the samples' bits within each segment.
  segment_scan,
  /// Each tile's boxes by depth, with `offsets`. The second sorts the boxes before it lists them.
  boxes,
  boxes_sorted_first,
  /// The bits of the sample at or just below each quantile.
  quantiles,
  /// Counts, with the low words of their keys as `offsets`.
  distinct,
  /// Counts of the 256 values in each tile of an image.
  tiles
};

struct step_case {
  std::string name;
  step kind;
  std::size_t items;
  /// The mean length of a segment or 0 for Zipf's law, or how many quantiles or distinct keys there
  /// are, or a tile's side.
  std::size_t number = 0;
};

std::vector<step_case> all_step_cases();

inline constexpr std::uint32_t tiles_across = 120, tiles_down = 68, image_width = 3840;

/// A case with its data in host memory.
struct step_job {
  const step_case& shape;
  std::size_t items;
  /// Keys, values or depths, from 0 to 1.
  std::vector<float> samples = {};
  std::vector<std::uint32_t> offsets = {};
  /// For each box, in tiles and within the grid: top, left, bottom, right.
  std::vector<float> corners = {};
  std::vector<std::uint64_t> keys = {};
  std::vector<std::uint8_t> pixels = {};
  std::vector<double> shares = {};
  /// That the boxes have.
  std::size_t entries = 0;
  judge check = {};

  std::size_t rank_of(double share) const {
    return static_cast<std::size_t>(static_cast<double>(items - 1) * share);
  }
};

}  // namespace histocl::bench
