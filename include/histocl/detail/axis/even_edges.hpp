#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include <histocl/detail/axis/exact.hpp>

namespace histocl::detail {

/// The exact values `lo + i * (hi - lo) / bins`, and the two ways of rounding them to edges.
class even_edges {
 public:
  even_edges(std::size_t bins, const number& lo, const number& hi)
      : bins_(static_cast<std::int64_t>(bins)) {
    const dyadic low = to_dyadic(lo);
    const dyadic high = to_dyadic(hi);
    exponent_ = (std::min)(low.exponent, high.exponent);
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
    if (magnitude_bits() > wide_bits) {
      // Such edges are so far apart that at most one is near any sample.
      return round_to_nearest(first, last, [&, i = first](double edge) mutable {
        const std::int64_t index = i++;
        if (std::abs(edge) > 0x1p65) return take(edge);
        take_integer(wide_int::of(-divide_down(-numerator_of(index), bins_).first), take);
      });
    }
    progression edge(numerator_of(first), span_, bins_);
    for (std::int64_t i = first; i <= last; ++i, edge.advance()) {
      take_integer(edge.floor() + wide_int::of(std::int64_t{edge.has_fraction() ? 1 : 0}), take);
    }
  }

  /// Gives `take` edges `first` to `last`, each rounded to the nearest double.
  template <class Take>
  void round_to_nearest(std::int64_t first, std::int64_t last, Take take) const {
    // Fixed point decides nearly every edge. A bound far smaller than the other doesn't fit it
    // exactly, and then an edge is decided if both ends of the error round alike.
    const int power = wide_bits - magnitude_bits();
    const big_int lo = times_power_of_two(lo_, power);
    const big_int span = times_power_of_two(lo_ + span_, power) - lo;
    const bool fits =
        times_power_of_two(lo, -power) == lo_ && times_power_of_two(span, -power) == span_;
    const std::int64_t error = fits ? 0 : 8;
    const int exponent = exponent_ - power - 1;

    progression edge(lo * bins_ + span * first, span, bins_);
    for (std::int64_t i = first; i <= last; ++i, edge.advance()) {
      // An odd last bit stands for the fraction, so that a near tie isn't taken for a tie.
      wide_int value = edge.floor() + edge.floor();
      value.low |= edge.has_fraction() ? 1 : 0;
      const std::optional<double> rounded = nearest_double(value + wide_int::of(-error), exponent);
      const bool is_decided =
          rounded && (fits || rounded == nearest_double(value + wide_int::of(error), exponent));
      take(is_decided ? *rounded : nearest_to(numerator_of(i)));
    }
  }

 private:
  // Leaves room for the neighbouring periods of a wrapping axis.
  static constexpr int wide_bits = 122;

  int magnitude_bits() const {
    return static_cast<int>(msb((std::max)(abs(lo_), abs(lo_ + span_)))) + 1;
  }

  /// The double nearest to `numerator / bins`, in the bounds' units.
  double nearest_to(const big_int& numerator) const {
    constexpr int guard_bits = 96;
    const auto [floor, remainder] = divide_down(times_power_of_two(numerator, guard_bits), bins_);
    return nearest<double>(2 * floor + (remainder != 0 ? 1 : 0), exponent_ - guard_bits - 1);
  }

  big_int numerator_of(std::int64_t edge) const { return lo_ * bins_ + span_ * edge; }

  /// Beyond 64 bits an edge becomes a double on the same side of every sample.
  template <class Take>
  static void take_integer(wide_int edge, Take& take) {
    if (edge.high == 0) return take(edge.low);
    if (edge.high == -1 && edge.low >> 63 != 0) return take(static_cast<std::int64_t>(edge.low));
    const double nearest =
        edge.high == -1 ? -static_cast<double>(~edge.low) - 1 : nearest_double(edge, 0).value();
    take(nearest == -0x1p63 ? std::nextafter(nearest, -0x1p64) : nearest);
  }

  std::int64_t bins_;
  int exponent_;
  big_int lo_, span_;
};

}  // namespace histocl::detail
