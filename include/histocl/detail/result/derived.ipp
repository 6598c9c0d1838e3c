#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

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

HISTOCL_INLINE std::vector<double> widths_of(const axis& bins, scalar_type samples) {
  const std::vector<number> edges = bins.edges(samples);
  const std::size_t first = (bins.extent() - bins.bins()) / 2;
  std::vector<double> widths(bins.extent(), not_a_number);
  for (std::size_t bin = 0; bin < bins.bins(); ++bin) {
    widths[first + bin] = edges.empty() ? 1 : distance_between(edges[bin], edges[bin + 1]);
  }
  // A closed last bin from an integer to the same one holds that integer.
  double& last = widths[first + bins.bins() - 1];
  if (last == 0 && bins.options().closed && is_integer(samples)) last = 1;
  return widths;
}

/// One histogram of one axis, as quantiles see it.
struct distribution {
  /// Those of every slot.
  const std::vector<double>& edges;
  /// The content before each slot, and then all of it.
  std::vector<double> below;
  bool is_weighted, is_clamped;

  double total() const { return below.back(); }
  bool has_quantiles() const { return total() > 0 && std::ranges::is_sorted(below); }

  /// The first slot with content that takes the running total to `amount`, or else beyond it.
  std::size_t slot_reaching(double amount) const {
    return amount > 0 ? std::ranges::lower_bound(below, amount) - below.begin() - 1
                      : slot_passing(0);
  }
  std::size_t slot_passing(double amount) const {
    if (amount >= total()) return slot_reaching(total());
    return std::ranges::upper_bound(below, amount) - below.begin() - 1;
  }

  double quantile(double share) const {
    if (!has_quantiles()) return not_a_number;
    const double wanted = share * total();
    const std::size_t slot = slot_reaching(wanted);
    if (std::isinf(edges[slot])) return edges[slot];
    if (std::isinf(edges[slot + 1])) return edges[slot + 1];
    return std::lerp(edges[slot], edges[slot + 1],
                     (wanted - below[slot]) / (below[slot + 1] - below[slot]));
  }

  /// A quantile of samples lies between two of them, which may be in different slots.
  std::pair<double, double> interval(double share) const {
    if (!has_quantiles()) return {not_a_number, not_a_number};
    const double rank = share * (total() - 1);
    const std::size_t first =
        is_weighted ? slot_reaching(share * total()) : slot_passing(std::floor(rank));
    const std::size_t end = slot_passing(is_weighted ? share * total() : std::ceil(rank)) + 1;
    return {is_clamped && first == 0 ? -HUGE_VAL : edges[first],
            is_clamped && end + 1 == edges.size() ? HUGE_VAL : edges[end]};
  }
};

/// What `find` gives for each share of each histogram, as [segment][channel][share].
template <class Value>
std::vector<Value> for_each_share(const histogram_result& result, const std::vector<double>& shares,
                                  Value (distribution::*find)(double) const) {
  if (result.dimensions() != 1) {
    throw argument_error(concat("quantiles need 1 axis, not ", result.dimensions()));
  }
  std::ranges::for_each(shares, require_share);
  std::vector<Value> values(result.segments.value_or(1) * result.channels() * shares.size());
  for (std::size_t channel = 0; channel < result.channels(); ++channel) {
    const axis& bins = result.axes[channel];
    const std::vector<number> exact = result.edges(channel);
    if (bins.kind() == axis_kind::category)
      throw argument_error("quantiles need bins in order, not categories");
    const outside rule = bins.options().outside;
    std::vector<double> edges(rule == outside::flow ? 1 : 0, -HUGE_VAL);
    for (std::size_t k = 0; k <= bins.bins(); ++k) {
      edges.push_back(exact.empty() ? static_cast<double>(k) : exact[k].to_double());
    }
    if (rule == outside::flow) edges.push_back(HUGE_VAL);
    for_each_segment(
        result, channel, [&](std::size_t segment, std::size_t first, std::size_t size) {
          distribution one{edges, {0}, !result.weights.empty(), rule == outside::clamp};
          for (std::size_t k = 0; k < size; ++k)
            one.below.push_back(one.total() + content_of(result, first + k));
          for (std::size_t k = 0; k < shares.size(); ++k)
            values[(segment * result.channels() + channel) * shares.size() + k] =
                (one.*find)(shares[k]);
        });
  }
  return values;
}

}  // namespace detail

HISTOCL_INLINE std::vector<std::uint64_t> cumulative_counts(const histogram_result& result) {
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

HISTOCL_INLINE std::vector<double> density(const histogram_result& result) {
  std::vector<double> densities(result.counts.size());
  for (std::size_t channel = 0; channel < result.channels(); ++channel) {
    std::vector<double> volumes = {1};
    for (std::size_t dimension = 0; dimension < result.dimensions(); ++dimension) {
      const std::size_t number = channel * result.dimensions() + dimension;
      const std::vector<double> widths =
          detail::widths_of(result.axes[number], result.sample_types[number]);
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
            const double share = detail::content_of(result, first + k) / total;
            densities[first + k] = share == 0 && volumes[k] == 0 ? 0 : share / volumes[k];
          }
        });
  }
  return densities;
}

HISTOCL_INLINE std::vector<double> quantiles(const histogram_result& result,
                                             const std::vector<double>& shares) {
  return detail::for_each_share(result, shares, &detail::distribution::quantile);
}

HISTOCL_INLINE std::vector<std::pair<double, double>> quantile_intervals(
    const histogram_result& result, const std::vector<double>& shares) {
  return detail::for_each_share(result, shares, &detail::distribution::interval);
}

}  // namespace histocl
