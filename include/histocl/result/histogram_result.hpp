#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include <histocl/axis/axis_list.hpp>
#include <histocl/weights.hpp>

namespace histocl {

/// The statistics of one weight column, each laid out as the counts are. Those that were not asked
/// for are empty.
using weight_result = per_statistic<std::vector<number>>;

/// A histogram on the host, row-major: [segment][channel][axis 0]...[axis d].
struct histogram_result {
  /// Each channel's axes in turn, and the types of their samples.
  std::vector<axis> axes;
  std::vector<scalar_type> sample_types;
  /// Set for a batch.
  std::optional<std::size_t> segments = {};
  /// Where each channel starts in one segment, and then that segment's size.
  std::vector<std::size_t> channel_offsets = {};
  /// The extent of each dimension: segments in a batch, channels if several, and the axes. Channels
  /// of different extents are one dimension together with their axes.
  std::vector<std::size_t> shape = {};
  std::vector<std::uint64_t> counts = {};
  std::vector<weight_result> weights = {};
  /// After a search of sorted samples, for each segment: where each bin starts among its samples,
  /// and then where the last ends.
  std::vector<std::uint64_t> offsets = {};
  /// Items times channels. A box is a sample in each of its bins, and in no other way.
  std::uint64_t samples = 0;
  /// Samples that are in no bin, masked ones included.
  std::uint64_t dropped = 0;
  /// Under `accumulation::exact`, for each weight column: its sums before rounding, which keep a
  /// `merge` exact. Each bin has `unrounded_words()`.
  std::vector<std::vector<std::uint32_t>> unrounded = {};
  /// What the floating sums, means and variances are rounded to.
  scalar_type output_type = scalar_type::float64;

  std::size_t channels() const { return channel_offsets.size() - 1; }
  std::size_t dimensions() const { return axes.size() / channels(); }

  std::vector<number> edges(std::size_t axis_number = 0) const {
    return axes.at(axis_number).edges(sample_types.at(axis_number));
  }

  /// One segment's histogram of one channel. Its `samples` are those that it holds.
  histogram_result part(std::size_t segment, std::size_t channel) const;
};

namespace detail {

std::vector<std::size_t> shape_of(const histogram_result& result);

inline std::uint64_t total_of(const std::vector<std::uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

/// None of none.
template <class T>
std::vector<T> slice_of(const std::vector<T>& values, std::size_t first, std::size_t size) {
  if (values.empty()) return {};
  return {values.data() + first, values.data() + first + size};
}

}  // namespace detail

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/result/histogram_result.ipp>
#endif
