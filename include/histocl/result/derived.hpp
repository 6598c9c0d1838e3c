#pragma once

// What follows from a histogram on the host. Each segment and channel stands on its own.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <histocl/result/histogram_result.hpp>

namespace histocl {

namespace detail {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Calls `visit(segment, first, size)` for each of one channel's histograms.
template <class Visit>
void for_each_segment(const histogram_result& result, std::size_t channel, const Visit& visit) {
  const std::vector<std::size_t>& offsets = result.channel_offsets;
  for (std::size_t segment = 0; segment < result.segments.value_or(1); ++segment) {
    visit(segment, segment * offsets.back() + offsets[channel],
          offsets[channel + 1] - offsets[channel]);
  }
}

/// The first weight column's sums, or without weights the counts.
inline double content_of(const histogram_result& result, std::size_t cell) {
  if (result.weights.empty()) return static_cast<double>(result.counts[cell]);
  const std::vector<number>& sums = result.weights[0][statistic::sum];
  if (sums.empty()) throw argument_error("a weighted density or quantile needs statistic::sum");
  return sums[cell].to_double();
}

/// Exact until it is rounded, as 64-bit edges may be closer than two doubles.
inline double distance_between(const number& low, const number& high) {
  const auto wrapped = [](const number& value) {
    return value.visit([]<class T>(T held) -> std::optional<std::uint64_t> {
      if constexpr (std::is_integral_v<T>) return static_cast<std::uint64_t>(held);
      return std::nullopt;
    });
  };
  const std::optional<std::uint64_t> from = wrapped(low);
  const std::optional<std::uint64_t> to = wrapped(high);
  if (from && to && (low >= 0 || high <= 0)) return static_cast<double>(*to - *from);
  return high.to_double() - low.to_double();
}

/// NaN for the extra bins of `flow`, and 1 on an axis with no edges.
inline std::vector<double> widths_of(const histogram_result& result, std::size_t axis_number) {
  const axis& bins = result.axes[axis_number];
  const std::vector<number> edges = result.edges(axis_number);
  const std::size_t first = (bins.extent() - bins.bins()) / 2;
  std::vector<double> widths(bins.extent(), not_a_number);
  for (std::size_t bin = 0; bin < bins.bins(); ++bin) {
    widths[first + bin] = edges.empty() ? 1 : distance_between(edges[bin], edges[bin + 1]);
  }
  return widths;
}

/// `below[k]` is the content before slot `k`, and `edges` are those of every slot.
inline double quantile_of(const std::vector<double>& below, const std::vector<double>& edges,
                          double share) {
  if (!(below.back() > 0) || !std::ranges::is_sorted(below)) return not_a_number;
  const double wanted = share * below.back();
  const auto end =
      wanted > 0 ? std::ranges::lower_bound(below, wanted) : std::ranges::upper_bound(below, 0.0);
  const auto slot = static_cast<std::size_t>(end - below.begin()) - 1;
  if (std::isinf(edges[slot])) return edges[slot];
  if (std::isinf(edges[slot + 1])) return edges[slot + 1];
  return std::lerp(edges[slot], edges[slot + 1],
                   (wanted - below[slot]) / (below[slot + 1] - below[slot]));
}

}  // namespace detail

/// For each bin, the samples in it and in the bins that are nowhere after it on any axis.
inline std::vector<std::uint64_t> cumulative_counts(const histogram_result& result) {
  std::vector<std::uint64_t> sums = result.counts;
  for (std::size_t channel = 0; channel < result.channels(); ++channel) {
    detail::for_each_segment(
        result, channel, [&](std::size_t, std::size_t first, std::size_t size) {
          std::size_t block = size;
          for (std::size_t dimension = 0; dimension < result.dimensions(); ++dimension) {
            const std::size_t step =
                block / result.axes[channel * result.dimensions() + dimension].extent();
            for (std::size_t start = first; start < first + size; start += block) {
              for (std::size_t k = start + step; k < start + block; ++k) sums[k] += sums[k - step];
            }
            block = step;
          }
        });
  }
  return sums;
}

/// Each bin's share of what lies inside the axes, over the bin's volume, as in NumPy. With weights
/// it goes by the first column's sums. The extra bins of `flow` get NaN, as does an empty
/// histogram.
inline std::vector<double> density(const histogram_result& result) {
  std::vector<double> densities(result.counts.size());
  for (std::size_t channel = 0; channel < result.channels(); ++channel) {
    std::vector<double> volumes = {1};
    for (std::size_t dimension = 0; dimension < result.dimensions(); ++dimension) {
      const std::vector<double> widths =
          detail::widths_of(result, channel * result.dimensions() + dimension);
      for (const double outer : std::exchange(volumes, {})) {
        for (const double width : widths) volumes.push_back(outer * width);
      }
    }
    detail::for_each_segment(
        result, channel, [&](std::size_t, std::size_t first, std::size_t size) {
          double total = 0;
          for (std::size_t k = 0; k < size; ++k) {
            total += std::isnan(volumes[k]) ? 0 : detail::content_of(result, first + k);
          }
          for (std::size_t k = 0; k < size; ++k) {
            densities[first + k] = detail::content_of(result, first + k) / total / volumes[k];
          }
        });
  }
  return densities;
}

/// The value below which each of `shares` of a 1-D histogram lies, as [segment][channel][share],
/// taking each bin's samples as evenly spread. With weights it goes by the first column's sums.
/// It is infinite in a bin with no end, and NaN for an empty histogram or a negative sum.
inline std::vector<double> quantiles(const histogram_result& result,
                                     const std::vector<double>& shares) {
  if (result.dimensions() != 1) {
    throw argument_error(detail::concat("quantiles need 1 axis, not ", result.dimensions()));
  }
  for (const double share : shares) {
    if (std::isnan(share) || share < 0 || share > 1) {
      throw argument_error(detail::concat("a quantile's share (", share, ") must be from 0 to 1"));
    }
  }
  std::vector<double> values(result.segments.value_or(1) * result.channels() * shares.size());
  for (std::size_t channel = 0; channel < result.channels(); ++channel) {
    const axis& bins = result.axes[channel];
    const std::vector<number> exact = result.edges(channel);
    const bool flows = bins.options().outside == outside::flow;
    std::vector<double> edges(flows ? 1 : 0, -HUGE_VAL);
    for (std::size_t k = 0; k <= bins.bins(); ++k) {
      edges.push_back(exact.empty() ? static_cast<double>(k) : exact[k].to_double());
    }
    if (flows) edges.push_back(HUGE_VAL);
    detail::for_each_segment(
        result, channel, [&](std::size_t segment, std::size_t first, std::size_t size) {
          std::vector<double> below = {0};
          for (std::size_t k = 0; k < size; ++k)
            below.push_back(below.back() + detail::content_of(result, first + k));
          for (std::size_t k = 0; k < shares.size(); ++k) {
            values[(segment * result.channels() + channel) * shares.size() + k] =
                detail::quantile_of(below, edges, shares[k]);
          }
        });
  }
  return values;
}

}  // namespace histocl
