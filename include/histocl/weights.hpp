#pragma once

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
  /// `float64` where the device can, and otherwise `compensated`.
  automatic,
  /// 24 bits: ones stop adding up at 2^24.
  float32,
  /// Two floats: about 44 bits, in the range of a float, on any device.
  compensated,
  /// Needs fp64 and 64-bit atomics.
  float64
};

constexpr std::string_view to_string(accumulation kind) {
  return std::array{"automatic", "float32", "compensated", "float64"}.at(
      static_cast<std::size_t>(kind));
}

struct weight_options {
  std::vector<statistic> statistics = {statistic::sum};
  histocl::accumulation accumulation = histocl::accumulation::automatic;
  /// `float32` or `float64`, which needs no fp64: for floating sums, means and variances.
  scalar_type output_type = scalar_type::float64;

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

}  // namespace histocl
