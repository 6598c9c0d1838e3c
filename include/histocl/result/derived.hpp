#pragma once

// What follows from a histogram on the host. Each segment and channel stands on its own.

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <histocl/result/histogram_result.hpp>

namespace histocl {

/// For each bin, the samples in it and in the bins that are nowhere after it on any axis.
std::vector<std::uint64_t> cumulative_counts(const histogram_result& result);

/// Each bin's share of what lies inside the axes, over the bin's volume, as in NumPy. With weights
/// it goes by the first column's sums. The extra bins of `flow` get NaN, as does an empty
/// histogram. An empty bin of no width gets 0.
std::vector<double> density(const histogram_result& result);

/// The value below which each of `shares` of a 1-D histogram lies, as [segment][channel][share],
/// taking each bin's samples as evenly spread. With weights it goes by the first column's sums.
/// It is infinite in a bin with no end, and NaN for an empty histogram or a negative sum.
std::vector<double> quantiles(const histogram_result& result, const std::vector<double>& shares);

/// For each of those estimates, the lowest and the highest that the samples' own quantile can be.
std::vector<std::pair<double, double>> quantile_intervals(const histogram_result& result,
                                                          const std::vector<double>& shares);

namespace detail {

inline void require_share(double share) {
  if (std::isnan(share) || share < 0 || share > 1)
    throw argument_error(concat("a quantile's share (", share, ") must be from 0 to 1"));
}

/// NaN for the extra bins of `flow`, and 1 on an axis with no edges.
std::vector<double> widths_of(const axis& bins, scalar_type samples);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/result/derived.ipp>
#endif
