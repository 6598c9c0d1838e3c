#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <histocl/scalar_type.hpp>

namespace histocl {

/// What a histogram keeps of the weights in each bin.
enum class statistic : std::uint8_t {
  sum,
  sum_of_squares,
  mean,
  /// That of the population. It brings the mean with it.
  variance,
  minimum,
  maximum
};

inline constexpr std::array statistics = {statistic::sum,     statistic::sum_of_squares,
                                          statistic::mean,    statistic::variance,
                                          statistic::minimum, statistic::maximum};

constexpr std::string_view to_string(statistic kind) {
  return std::array{"sum", "sum_of_squares", "mean", "variance", "minimum", "maximum"}.at(
      static_cast<std::size_t>(kind));
}

/// How floating weights are added up. Integer weights add exactly.
enum class accumulation : std::uint8_t {
  /// The most precise that costs no time. A plan's `accumulation()` says which.
  automatic,
  /// 24 bits: ones stop adding up at 2^24.
  float32,
  /// Two floats: about 44 bits, in the range of a float, on any device.
  compensated,
  /// Needs fp64 and 64-bit atomics.
  float64,
  /// The true value, rounded once, and so the same on every device and in any order.
  exact,
  /// Each weight is rounded to a whole number of steps, and is then an `int32` weight.
  fixed_point
};

inline constexpr std::array accumulations = {accumulation::automatic,   accumulation::float32,
                                             accumulation::compensated, accumulation::float64,
                                             accumulation::exact,       accumulation::fixed_point};

constexpr std::string_view to_string(accumulation kind) {
  return std::array{"automatic", "float32", "compensated", "float64", "exact", "fixed_point"}.at(
      static_cast<std::size_t>(kind));
}

/// How one column is rounded under `accumulation::fixed_point`.
struct fixed_step {
  /// From 2^-100 to 2^100, and 1 for a column of integers.
  double size = 1;
  /// A weight that would round to 0, and is not 0, counts as one step with its sign.
  bool keeps_nonzero = false;

  bool operator==(const fixed_step&) const = default;
};

struct weight_options {
  std::vector<statistic> statistics = {statistic::sum};
  histocl::accumulation accumulation = histocl::accumulation::automatic;
  /// `float32` or `float64`, which needs no fp64: for floating sums, means and variances.
  scalar_type output_type = scalar_type::float64;
  /// For `fixed_point`: one for each column, or one for all. A plan takes others in each call.
  std::vector<fixed_step> steps = {};

  bool operator==(const weight_options&) const = default;
};

/// The most weight columns in one pass.
inline constexpr std::size_t weight_limit = 8;

/// One value for each statistic.
template <class Value>
class per_statistic {
 public:
  Value& operator[](statistic kind) { return values_.at(static_cast<std::size_t>(kind)); }
  const Value& operator[](statistic kind) const {
    return values_.at(static_cast<std::size_t>(kind));
  }

 private:
  std::array<Value, statistics.size()> values_ = {};
};

/// The type of a statistic's output, for weights of `weight_type`.
constexpr scalar_type statistic_type(statistic kind, scalar_type weight_type,
                                     scalar_type output_type = scalar_type::float64) {
  if (kind == statistic::minimum || kind == statistic::maximum) {
    return weight_type == scalar_type::float16 ? scalar_type::float32 : weight_type;
  }
  if (!is_integer(weight_type) || kind == statistic::mean || kind == statistic::variance) {
    return output_type;
  }
  return kind == statistic::sum && is_signed(weight_type) ? scalar_type::int64
                                                          : scalar_type::uint64;
}

namespace detail {

inline bool has_statistic(const weight_options& options, statistic kind) {
  return std::count(options.statistics.begin(), options.statistics.end(), kind) > 0;
}

/// The type that a column's weights have when they are added.
inline scalar_type summed_type(scalar_type given, const weight_options& options) {
  const bool is_rounded = options.accumulation == accumulation::fixed_point && !is_integer(given);
  return is_rounded ? scalar_type::int32 : given;
}

/// One bin's exact sums, as docs/weights.md lays them out: a word of flags, the sum, and any sum of
/// squares. Each has room for 2^63 of the largest weights.
struct unrounded_layout {
  std::uint32_t sum_words, square_words;
  /// The sum counts 2^unit, and the squares its square.
  int unit;

  static constexpr unrounded_layout of(scalar_type weights, bool has_squares) {
    if (is_integer(weights)) return {4, has_squares ? 6U : 0, 0};
    if (weights == scalar_type::float64) return {68, has_squares ? 134U : 0, -1074};
    return {11, has_squares ? 20U : 0, -149};
  }

  static unrounded_layout of(scalar_type weights, const weight_options& options) {
    return of(weights, has_statistic(options, statistic::sum_of_squares) ||
                           has_statistic(options, statistic::variance));
  }

  constexpr std::uint32_t words() const { return 1 + sum_words + square_words; }
};

}  // namespace detail

/// The `uint32` words in which one bin keeps its exact sums of such weights, before rounding.
inline std::size_t unrounded_words(scalar_type weight_type, const weight_options& options) {
  return detail::unrounded_layout::of(weight_type, options).words();
}

}  // namespace histocl
