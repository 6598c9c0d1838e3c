#pragma once

// Adds up what several devices found in their chunks of one dataset.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

#include <histocl/result/derived.hpp>

namespace histocl::detail {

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

/// Each has written the statistics of an empty bin only if one of its chunks touched that segment,
/// and has zeros otherwise.
inline void merge_into(histogram_result& all, const histogram_result& more) {
  for (std::size_t column = 0; column < all.weights.size(); ++column) {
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
  std::ranges::transform(all.counts, more.counts, all.counts.begin(), std::plus());
  std::ranges::transform(all.offsets, more.offsets, all.offsets.begin(), std::plus());
}

}  // namespace histocl::detail
