#pragma once

// Whether a statistic is the true value rounded once. This rounds nothing itself: it asks whether
// either neighbour of the result is nearer.

#include <cfloat>

#include <boost/multiprecision/cpp_int.hpp>

#include "binning.hpp"

namespace exact {

using big = boost::multiprecision::cpp_int;

/// In units of the least double.
inline big units_of(real value) {
  int exponent = 0;
  const big mantissa =
      static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 64));
  const big size = mantissa << (exponent + 1074) >> 64;
  return value < 0 ? big(-size) : size;
}

/// Of `numerator / denominator`, in those units.
template <class Real>
bool is_nearest(Real found, const big& numerator, const big& denominator) {
  using limits = std::numeric_limits<Real>;
  if (std::isnan(found) || std::signbit(found) != (numerator < 0)) return false;
  const auto distance = [&](Real value) {
    const real beyond = std::ldexp(real{1}, limits::max_exponent);
    return big(abs(units_of(std::clamp<real>(value, -beyond, beyond)) * denominator - numerator));
  };
  using bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  const bool wins_ties = std::bit_cast<bits>(found) % 2 == 0;
  return std::ranges::all_of(std::array{-limits::infinity(), limits::infinity()}, [&](Real side) {
    const big own = distance(found), other = distance(std::nextafter(found, side));
    return own < other || (own == other && wins_ties);
  });
}

/// For a sum, a sum of squares, a mean or a variance.
inline bool is_right(double found, hc::statistic kind, const std::vector<real>& weights,
                     hc::scalar_type output) {
  using enum hc::statistic;
  real special = weights.empty() && (kind == mean || kind == variance) ? not_a_number : 0;
  big total = 0, squares = 0;
  for (const real weight : weights) {
    if (!std::isfinite(weight)) {
      special += kind == variance         ? not_a_number
                 : kind == sum_of_squares ? weight * weight
                                          : weight;
      continue;
    }
    const big units = units_of(weight);
    total += units;
    if (kind == sum_of_squares || kind == variance) squares += units * units;
  }
  if (special != 0) return found == special || (std::isnan(found) && std::isnan(special));

  const big count = weights.size(), one = units_of(1);
  const auto rounds_from = [&](const big& numerator, const big& denominator) {
    if (output == hc::scalar_type::float64) return is_nearest(found, numerator, denominator);
    return static_cast<float>(found) == found &&
           is_nearest(static_cast<float>(found), numerator, denominator);
  };
  if (kind == sum) return rounds_from(total, 1);
  if (kind == mean) return rounds_from(total, count);
  if (kind == sum_of_squares) return rounds_from(squares, one);
  return rounds_from(count * squares - total * total, count * count * one);
}

/// Floats of any sign and digits, whose exponents lie within `binades` of each other. One in
/// `odd_one_in` has any exponent, that of the denormals and infinities included.
inline sample_set random_floats(std::mt19937& random, hc::scalar_type type, std::size_t count,
                                std::uint64_t binades, std::size_t odd_one_in) {
  sample_set values{type};
  hc::visit_type(type, [&]<class T>(T) {
    if constexpr (!std::is_integral_v<T>) {
      using word =
          std::conditional_t<sizeof(T) == 2, std::uint16_t,
                             std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;
      const int digits = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
      const std::uint64_t top = (std::uint64_t{1} << (8 * sizeof(T) - 1 - digits)) - 1;
      const std::uint64_t width = std::min(binades, top), lowest = random() % (top - width + 1);
      word bits = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const bool is_odd = random() % odd_one_in == 0;
        const std::uint64_t exponent = !is_odd             ? lowest + random() % width
                                       : random() % 8 == 0 ? random() % 2 * top
                                                           : random() % top;
        const std::uint64_t drawn = std::uint64_t{random()} << 32;
        const std::uint64_t fraction = random() % 4 == 0 ? 0 : (drawn | random()) >> (64 - digits);
        // Some cancel the one before.
        if (random() % 4 != 0)
          bits = static_cast<word>((random() % 2 * (top + 1) + exponent) << digits | fraction);
        bits ^= static_cast<word>((top + 1) << digits);
        values.add(std::bit_cast<T>(bits));
      }
    }
  });
  return values;
}

}  // namespace exact
