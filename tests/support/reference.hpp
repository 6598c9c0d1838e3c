#pragma once

// What a bin is, in exact arithmetic, sharing no code with the library. Slow and obvious.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

#include <histocl/axis/axis.hpp>

namespace reference {

/// Holds every sample and every edge exactly.
using real = long double;
static_assert(std::numeric_limits<real>::digits >= 64);

using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

/// Values are scaled by this power of two, which makes every double an integer.
constexpr int scale = 1140;

inline big scaled(real value) {
  int exponent = 0;
  const big mantissa =
      static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 64));
  const big magnitude = mantissa << (exponent - 64 + scale);
  return value < 0 ? -magnitude : magnitude;
}

inline big floor_divide(const big& a, const big& b) { return a / b - (a % b < 0 ? 1 : 0); }

inline real approximate(const big& scaled_value) {
  return std::ldexp(scaled_value.convert_to<real>(), -scale);
}

/// The double nearest to `numerator / n`: the closest of a guess and its neighbours, ties to even.
inline double nearest_double(const big& numerator, std::int64_t n) {
  const auto guess = static_cast<double>(approximate(numerator) / static_cast<real>(n));
  if (std::isinf(guess)) return guess;
  double best = guess;
  for (const double other : {std::nextafter(guess, -HUGE_VAL), std::nextafter(guess, HUGE_VAL)}) {
    if (std::isinf(other)) continue;
    const big margin = abs(scaled(best) * n - numerator) - abs(scaled(other) * n - numerator);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &other, sizeof bits);
    if (margin > 0 || (margin == 0 && bits % 2 == 0)) best = other;
  }
  return best;
}

/// A regular axis, or a variable one if it has `listed` edges.
struct axis {
  std::int64_t bins = 0;
  real lo = 0, hi = 0;
  histocl::axis_options options = {};
  std::vector<real> listed = {};

  bool is_whole(bool integer_samples) const {
    return integer_samples && listed.empty() && lo == std::floor(lo) && hi == std::floor(hi);
  }

  real edge(std::int64_t i, bool integer_samples) const {
    if (!listed.empty()) return listed.at(i);
    const big numerator = scaled(lo) * (bins - i) + scaled(hi) * i;
    if (!is_whole(integer_samples)) return nearest_double(numerator, bins);
    return (-floor_divide(-numerator, scaled(1) * bins)).convert_to<real>();
  }

  std::vector<real> edges(bool integer_samples, std::int64_t periods = 0) const {
    std::vector<real> result;
    for (std::int64_t i = -periods * bins; i <= (periods + 1) * bins; ++i) {
      result.push_back(edge(i, integer_samples));
    }
    return result;
  }

  std::size_t extent() const { return bins + (options.outside == histocl::outside::flow ? 2 : 0); }
};

constexpr std::int64_t dropped = -1;

/// Applies the outside rule to a bin that may be negative or too large; none stands for NaN.
inline std::int64_t slot_of_bin(std::optional<std::int64_t> bin, std::int64_t n,
                                histocl::outside rule) {
  if (rule == histocl::outside::flow)
    return bin ? std::clamp<std::int64_t>(*bin, -1, n) + 1 : n + 1;
  if (!bin) return dropped;
  if (rule == histocl::outside::clamp) return std::clamp<std::int64_t>(*bin, 0, n - 1);
  return *bin >= 0 && *bin < n ? *bin : dropped;
}

/// Each sample's place in the result.
inline std::vector<std::int64_t> slots(const std::vector<real>& samples, const axis& bins,
                                       bool integer_samples) {
  const std::int64_t n = bins.bins;
  const bool wraps = bins.options.outside == histocl::outside::wrap;
  const std::vector<real> edges = bins.edges(integer_samples, wraps ? 1 : 0);
  const auto bin_of = [&](real x) -> std::optional<std::int64_t> {
    if (std::isnan(x)) return std::nullopt;
    if (wraps && bins.is_whole(integer_samples)) {
      const big bin =
          floor_divide((scaled(x) - scaled(bins.lo)) * n, scaled(bins.hi) - scaled(bins.lo));
      return static_cast<std::int64_t>(bin - floor_divide(bin, n) * n);
    }
    if (bins.options.closed && x == edges.back()) return n - 1;
    const std::int64_t bin = std::ranges::upper_bound(edges, x) - edges.begin() - 1;
    if (!wraps) return bin;
    return bin >= 0 && bin < 3 * n && std::isfinite(x) ? bin % n : -1;
  };
  std::vector<std::int64_t> result(samples.size());
  std::ranges::transform(samples, result.begin(),
                         [&](real x) { return slot_of_bin(bin_of(x), n, bins.options.outside); });
  return result;
}

struct grouping {
  std::vector<std::uint64_t> counts, offsets, items;
};

inline grouping group(const std::vector<std::int64_t>& slots, std::size_t extent) {
  grouping result{std::vector<std::uint64_t>(extent), std::vector<std::uint64_t>(extent + 1), {}};
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i] == dropped) continue;
    ++result.counts.at(slots[i]);
    result.items.push_back(i);
  }
  std::partial_sum(result.counts.begin(), result.counts.end(), result.offsets.begin() + 1);
  std::ranges::stable_sort(result.items, {}, [&](std::uint64_t item) { return slots[item]; });
  return result;
}

}  // namespace reference
