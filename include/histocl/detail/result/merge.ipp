#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

#include <histocl/detail/result/unrounded.hpp>

namespace histocl {
namespace detail {

/// Of two sums of one type.
inline number sum_of(const number& a, const number& b) {
  return a.visit([&]<class T>(T first) -> number {
    const T second = b.visit([](auto held) { return static_cast<T>(held); });
    if constexpr (std::is_integral_v<T>) {
      using limits = std::numeric_limits<T>;
      if (second > 0 ? first > (limits::max)() - second : first < (limits::min)() - second) {
        throw status_error("an integer sum does not fit in its type");
      }
    }
    return first + second;
  });
}

/// One bin's statistics, where both have items in it.
inline void merge_bin(weight_result& all, double count, const weight_result& more,
                      double more_count, std::size_t bin) {
  using enum statistic;
  for (const statistic kind : {sum, sum_of_squares}) {
    if (!all[kind].empty()) all[kind][bin] = sum_of(all[kind][bin], more[kind][bin]);
  }
  for (const statistic kind : {minimum, maximum}) {
    if (all[kind].empty()) continue;
    const number& other = more[kind][bin];
    const bool is_beyond = kind == minimum ? other < all[kind][bin] : other > all[kind][bin];
    if (is_beyond || std::isnan(other.to_double())) all[kind][bin] = other;
  }
  if (all[mean].empty()) return;
  const double share = more_count / (count + more_count);
  const double old_mean = all[mean][bin].to_double();
  const double distance = more[mean][bin].to_double() - old_mean;
  all[mean][bin] =
      old_mean + (std::isfinite(distance) ? distance * share : more[mean][bin].to_double());
  if (all[variance].empty()) return;
  all[variance][bin] =
      (all[variance][bin].to_double() + distance * distance * share) * (1 - share) +
      more[variance][bin].to_double() * share;
}

/// A device that took chunks of host data has written the statistics of an empty bin only if one of
/// them touched that segment, and has zeros otherwise.
inline void merge_column(histogram_result& all, const histogram_result& more, std::size_t column) {
  weight_result& kept = all.weights[column];
  const weight_result& other = more.weights[column];
  for (std::size_t bin = 0; bin < all.counts.size(); ++bin) {
    if (all.counts[bin] > 0 && more.counts[bin] > 0) {
      merge_bin(kept, static_cast<double>(all.counts[bin]), other,
                static_cast<double>(more.counts[bin]), bin);
    } else if (all.counts[bin] == 0) {
      for (const statistic kind : statistics) {
        if (kept[kind].empty() || (more.counts[bin] == 0 && other[kind][bin] == 0)) continue;
        kept[kind][bin] = other[kind][bin];
      }
    }
  }
}

inline void merge_unrounded(std::span<std::uint32_t> total, std::span<const std::uint32_t> more,
                            std::size_t bins) {
  if (total.size() != more.size())
    throw argument_error("merge: exact sums must be of weights of one type");
  const unrounded_layout layout = layout_with_words(total.size(), bins);
  for (std::size_t first = 0; first < total.size(); first += layout.words())
    unrounded_bin{layout, total.subspan(first, layout.words())}.add(more.subspan(first));
}

inline void round_exactly(histogram_result& result, std::size_t column) {
  const std::span words(result.unrounded[column]);
  const unrounded_layout layout = layout_with_words(words.size(), result.counts.size());
  for (std::size_t bin = 0; bin < result.counts.size(); ++bin) {
    const unrounded_bin sums{layout, words.subspan(bin * layout.words(), layout.words())};
    for (const statistic kind : statistics) {
      std::vector<number>& values = result.weights[column][kind];
      if (!values.empty() && result.counts[bin] > 0 && sums.gives(kind))
        values[bin] = sums.rounded(kind, result.counts[bin], result.output_type);
    }
  }
}

inline void require_mergeable(const histogram_result& a, const histogram_result& b) {
  const auto bin_alike = [](const axis& one, const axis& other) {
    return state_of(one).function ? same_shape(one, other) : same_bins(one, other);
  };
  if (a.shape != b.shape || a.counts.size() != b.counts.size() ||
      !std::ranges::equal(a.axes, b.axes, bin_alike)) {
    throw argument_error("merge: the histograms must have the same axes, channels and segments");
  }
  const auto type_of = [](const std::vector<number>& values) {
    return values.empty() ? 0 : values.front().visit([]<class T>(T) {
      return std::is_integral_v<T> ? 1 + std::is_signed_v<T> : 3;
    });
  };
  const auto are_alike = [&](const weight_result& one, const weight_result& other) {
    return std::ranges::all_of(statistics, [&](statistic kind) {
      return type_of(one[kind]) == type_of(other[kind]) && one[kind].size() == other[kind].size() &&
             (one[kind].empty() || one[kind].size() == a.counts.size());
    });
  };
  if (!std::ranges::equal(a.weights, b.weights, are_alike) || a.output_type != b.output_type)
    throw argument_error("merge: the histograms must have the same statistics, of the same types");
}

HISTOCL_INLINE void round_to_output_type(histogram_result& result) {
  using enum statistic;
  const ieee_defaults exactly;
  for (std::size_t k = 0; k < result.unrounded.size(); ++k) round_exactly(result, k);
  if (result.output_type != scalar_type::float32) return;
  for (weight_result& column : result.weights) {
    for (const statistic kind : {sum, sum_of_squares, mean, variance}) {
      for (number& value : column[kind]) {
        value = value.visit([]<class T>(T held) -> number {
          return static_cast<std::conditional_t<std::is_integral_v<T>, T, float>>(held);
        });
      }
    }
  }
}

}  // namespace detail

HISTOCL_INLINE histogram_result merge(histogram_result total, const histogram_result& more) {
  const detail::ieee_defaults exactly;
  detail::require_mergeable(total, more);
  const std::size_t columns = total.weights.size();
  for (std::size_t k = 0; k < columns; ++k) detail::merge_column(total, more, k);
  std::ranges::transform(total.counts, more.counts, total.counts.begin(), std::plus());
  if (total.unrounded.size() != columns || more.unrounded.size() != columns)
    total.unrounded.clear();
  for (std::size_t k = 0; k < total.unrounded.size(); ++k)
    detail::merge_unrounded(total.unrounded[k], more.unrounded[k], total.counts.size());
  detail::round_to_output_type(total);
  if (total.offsets.size() != more.offsets.size()) total.offsets.clear();
  std::ranges::transform(total.offsets, more.offsets, total.offsets.begin(), std::plus());
  total.samples += more.samples;
  total.dropped += more.dropped;
  return total;
}

}  // namespace histocl
