#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include <boost/multiprecision/cpp_int.hpp>

#include <histocl/number.hpp>

namespace histocl::detail {

using big_int = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using wide_int = boost::multiprecision::int128_t;

inline bool is_whole(const number& value) {
  const double nearest = value.to_double();
  return std::isfinite(nearest) && nearest == std::floor(nearest);
}

/// `mantissa * 2^exponent`, where the exponent is 0 for whole numbers.
struct dyadic {
  big_int mantissa;
  int exponent = 0;
};

inline dyadic to_dyadic(const number& finite) {
  return finite.visit([]<class T>(T value) -> dyadic {
    if constexpr (std::is_integral_v<T>) {
      return {value, 0};
    } else {
      int exponent = 0;
      const auto mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent), 53));
      if (exponent >= 53) return {mantissa * (big_int(1) << (exponent - 53)), 0};
      if (value == std::floor(value)) return {static_cast<std::int64_t>(value), 0};
      return {mantissa, exponent - 53};
    }
  });
}

/// `value * 2^power`, rounded toward zero.
inline big_int times_power_of_two(const big_int& value, int power) {
  const big_int factor = big_int(1) << std::abs(power);
  return power < 0 ? value / factor : value * factor;
}

/// The quotient rounded down, and what remains.
inline std::pair<big_int, big_int> divide_down(const big_int& value, const big_int& divisor) {
  const big_int remainder = (value % divisor + divisor) % divisor;
  return {(value - remainder) / divisor, remainder};
}

/// The double nearest to `value * 2^exponent`, ties to even.
template <class Int>
double nearest_double(const Int& value, int exponent) {
  if (value == 0) return 0.0;
  const Int magnitude = value < 0 ? Int(-value) : value;
  const int width = static_cast<int>(msb(magnitude)) + 1;
  const int excess = std::max({width - 53, -1074 - exponent, 0});
  if (excess > width) return 0.0;
  auto mantissa = static_cast<std::uint64_t>(magnitude >> excess);
  if (excess > 0 && bit_test(magnitude, excess - 1)) {
    const bool is_tie = static_cast<int>(lsb(magnitude)) == excess - 1;
    mantissa += is_tie ? mantissa & 1 : 1;
  }
  const double result = std::ldexp(static_cast<double>(mantissa), exponent + excess);
  return value < 0 ? -result : result;
}

/// The fractions `(start + k * step) / divisor`, one after another, with no division.
template <class Int>
class progression {
 public:
  progression(const big_int& start, const big_int& step, std::int64_t divisor) : divisor_(divisor) {
    const auto [start_floor, start_remainder] = divide_down(start, divisor);
    const auto [step_floor, step_remainder] = divide_down(step, divisor);
    floor_ = static_cast<Int>(start_floor);
    step_floor_ = static_cast<Int>(step_floor);
    remainder_ = static_cast<std::int64_t>(start_remainder);
    step_remainder_ = static_cast<std::int64_t>(step_remainder);
  }

  const Int& floor() const { return floor_; }
  int has_fraction() const { return remainder_ != 0 ? 1 : 0; }

  void advance() {
    floor_ += step_floor_;
    remainder_ += step_remainder_;
    if (remainder_ >= divisor_) {
      remainder_ -= divisor_;
      floor_ += 1;  // In Boost 1.74, ++ can lose the sign of a negative cpp_int.
    }
  }

 private:
  Int floor_, step_floor_;
  std::int64_t remainder_, step_remainder_, divisor_;
};

/// The exact values `lo + i * (hi - lo) / bins`, and the two ways of rounding them to edges.
class even_edges {
 public:
  even_edges(std::size_t bins, const number& lo, const number& hi)
      : bins_(static_cast<std::int64_t>(bins)) {
    const dyadic low = to_dyadic(lo);
    const dyadic high = to_dyadic(hi);
    exponent_ = std::min(low.exponent, high.exponent);
    lo_ = times_power_of_two(low.mantissa, low.exponent - exponent_);
    span_ = times_power_of_two(high.mantissa, high.exponent - exponent_) - lo_;
  }

  bool has_whole_bounds() const { return exponent_ == 0; }

  /// For whole bounds.
  const big_int& lo() const { return lo_; }
  const big_int& span() const { return span_; }

  double bin_width() const { return nearest_to(span_); }

  /// Moves whole bounds by a number of periods, so that they enclose `value`.
  void move_to_period_of(const number& value) {
    lo_ += divide_down(to_dyadic(value).mantissa - lo_, span_).first * span_;
  }

  /// Gives `take` edges `first` to `last`, each rounded up to an integer. For whole bounds.
  template <class Take>
  void round_up(std::int64_t first, std::int64_t last, Take take) const {
    if (magnitude_bits() <= wide_bits) return round_up_in<wide_int>(first, last, take);
    round_up_in<big_int>(first, last, take);
  }

  /// Gives `take` edges `first` to `last`, each rounded to the nearest double.
  template <class Take>
  void round_to_nearest(std::int64_t first, std::int64_t last, Take take) const {
    // 128-bit fixed point decides nearly every edge, fifty times faster than big integers.
    const int power = wide_bits - magnitude_bits();
    const big_int lo = times_power_of_two(lo_, power);
    const big_int span = times_power_of_two(lo_ + span_, power) - lo;
    const int error = power < 0 ? 8 : 0;
    const int exponent = exponent_ - power - 1;
    const wide_int precise = wide_int(1) << 56;

    progression<wide_int> edge(lo * bins_ + span * first, span, bins_);
    for (std::int64_t i = first; i <= last; ++i, edge.advance()) {
      // An odd last bit stands for the fraction, so that a near tie isn't taken for a tie.
      const wide_int value = edge.floor() + edge.floor() + edge.has_fraction();
      const double rounded = nearest_double<wide_int>(value - error, exponent);
      const bool is_decided =
          abs(value) >= precise &&
          (error == 0 || rounded == nearest_double<wide_int>(value + error, exponent));
      take(number(is_decided ? rounded : nearest_to(lo_ * bins_ + span_ * i)));
    }
  }

 private:
  // Leaves room for the neighbouring periods of a wrapping axis.
  static constexpr int wide_bits = 122;

  int magnitude_bits() const {
    return static_cast<int>(msb(std::max(abs(lo_), abs(lo_ + span_)))) + 1;
  }

  /// The double nearest to `numerator / bins`, in the bounds' units.
  double nearest_to(const big_int& numerator) const {
    constexpr int guard_bits = 96;
    const auto [floor, remainder] = divide_down(times_power_of_two(numerator, guard_bits), bins_);
    return nearest_double<big_int>(2 * floor + (remainder != 0 ? 1 : 0),
                                   exponent_ - guard_bits - 1);
  }

  template <class Int, class Take>
  void round_up_in(std::int64_t first, std::int64_t last, Take& take) const {
    progression<Int> edge(lo_ * bins_ + span_ * first, span_, bins_);
    for (std::int64_t i = first; i <= last; ++i, edge.advance()) {
      const Int value = edge.floor() + edge.has_fraction();
      if (value < std::numeric_limits<std::int64_t>::min() ||
          value > std::numeric_limits<std::uint64_t>::max()) {
        take(beyond_64_bits(value));
      } else {
        take(value < 0 ? number(static_cast<std::int64_t>(value))
                       : number(static_cast<std::uint64_t>(value)));
      }
    }
  }

  /// A double that stays on the same side of every 64-bit sample.
  template <class Int>
  static number beyond_64_bits(const Int& value) {
    const double nearest = nearest_double(value, 0);
    return nearest == -0x1p63 ? std::nextafter(nearest, -0x1p64) : nearest;
  }

  std::int64_t bins_;
  int exponent_;
  big_int lo_, span_;
};

}  // namespace histocl::detail
