#pragma once

// Exact arithmetic for edges: big integers, and 128 bits where there are millions of them.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include <boost/multiprecision/cpp_int.hpp>

#include <histocl/number.hpp>

namespace histocl::detail {

using big_int = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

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

/// The `Real` nearest to `value * 2^exponent`, ties to even.
template <class Real>
Real nearest(const big_int& value, int exponent) {
  using limits = std::numeric_limits<Real>;
  if (value == 0) return 0;
  const big_int magnitude = abs(value);
  const int width = static_cast<int>(msb(magnitude)) + 1;
  const int excess =
      (std::max)({width - limits::digits, limits::min_exponent - limits::digits - exponent, 0});
  auto mantissa = static_cast<std::uint64_t>(magnitude >> excess);
  if (excess > 0 && bit_test(magnitude, excess - 1)) {
    const bool is_tie = static_cast<int>(lsb(magnitude)) == excess - 1;
    mantissa += is_tie ? mantissa & 1 : 1;
  }
  const Real result = std::ldexp(static_cast<Real>(mantissa), exponent + excess);
  return value < 0 ? -result : result;
}

/// `high * 2^64 + low`.
struct wide_int {
  std::int64_t high = 0;
  std::uint64_t low = 0;

  static wide_int of(std::int64_t value) {
    return {value < 0 ? -1 : 0, static_cast<std::uint64_t>(value)};
  }

  static wide_int of(const big_int& value) {
    const auto [high, low] = divide_down(value, big_int(1) << 64);
    return {static_cast<std::int64_t>(high), static_cast<std::uint64_t>(low)};
  }

  friend wide_int operator+(wide_int a, wide_int b) {
    const std::uint64_t low = a.low + b.low;
    return {a.high + b.high + (low < a.low ? 1 : 0), low};
  }
};

/// As `nearest`, for a value below 2^126. Nothing if it has fewer than 64 bits.
inline std::optional<double> nearest_double(wide_int value, int exponent) {
  if (value.high == 0 || value.high == -1) return std::nullopt;
  const int sign_bits =
      std::countl_zero(static_cast<std::uint64_t>(value.high < 0 ? ~value.high : value.high));
  // Denormals have fewer bits to keep.
  const int excess = (std::max)(128 - sign_bits - 53, -1074 - exponent) - 2;
  if (excess > 125) return std::nullopt;

  // Two bits below the mantissa, the second standing for all the rest, decide the rounding.
  const bool is_low = excess < 64;
  const std::int64_t kept =
      is_low ? value.high << (64 - excess) | static_cast<std::int64_t>(value.low >> excess)
             : value.high >> (excess - 64);
  const bool has_rest = is_low ? value.low << (64 - excess) != 0
                               : (value.low != 0 || kept << (excess - 64) != value.high);
  const std::int64_t mantissa = ((kept | (has_rest ? 1 : 0)) + 1 + (kept >> 2 & 1)) >> 2;

  // In two halves, each of which is a normal double; ldexp would take as long as all the rest.
  const auto power_of_two = [](std::int64_t power) {
    return std::bit_cast<double>((power + 1023) << 52);
  };
  const int power = exponent + excess + 2;
  return static_cast<double>(mantissa) * power_of_two(power / 2) * power_of_two(power - power / 2);
}

/// The fractions `(start + k * step) / divisor`, one after another, with no division.
class progression {
 public:
  progression(const big_int& start, const big_int& step, std::int64_t divisor)
      : value_(split(start, divisor)), step_(split(step, divisor)), divisor_(divisor) {}

  wide_int floor() const { return value_.floor; }
  bool has_fraction() const { return value_.remainder != 0; }

  void advance() {
    value_.remainder += step_.remainder;
    const std::int64_t carry = value_.remainder >= divisor_ ? 1 : 0;
    value_.remainder -= carry * divisor_;
    value_.floor = value_.floor + step_.floor + wide_int::of(carry);
  }

 private:
  struct fraction {
    wide_int floor;
    std::int64_t remainder;
  };

  static fraction split(const big_int& numerator, std::int64_t divisor) {
    const auto [floor, remainder] = divide_down(numerator, divisor);
    return {wide_int::of(floor), static_cast<std::int64_t>(remainder)};
  }

  fraction value_, step_;
  std::int64_t divisor_;
};

}  // namespace histocl::detail
