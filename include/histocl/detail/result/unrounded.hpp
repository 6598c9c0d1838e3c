#pragma once

// Exact sums on the host. kernels/parts/weight_exact.cl rounds them to the same values.

#include <cstdint>
#include <limits>
#include <span>

#include <histocl/detail/axis/exact.hpp>
#include <histocl/error.hpp>
#include <histocl/weights.hpp>

namespace histocl::detail {

/// No two layouts are of one size.
inline unrounded_layout layout_with_words(std::size_t words, std::size_t bins) {
  for (const scalar_type type : {scalar_type::float32, scalar_type::float64, scalar_type::int64}) {
    for (const bool has_squares : {false, true}) {
      const unrounded_layout layout = unrounded_layout::of(type, has_squares);
      if (layout.words() * bins == words) return layout;
    }
  }
  throw argument_error(concat(words, " words are not the unrounded sums of ", bins, " bins"));
}

/// The `type` that is nearest to `value * 2^exponent / divisor`.
inline double nearest_quotient(const big_int& value, int exponent, const big_int& divisor,
                               scalar_type type) {
  // A last bit that stands for any remainder, far below those that are kept, decides ties.
  const int extra = 66 + static_cast<int>(msb(divisor));
  const big_int scaled = abs(value) << extra;
  const big_int quotient = (scaled / divisor * 2 + (scaled % divisor != 0 ? 1 : 0)) * value.sign();
  return type == scalar_type::float32 ? nearest<float>(quotient, exponent - extra - 1)
                                      : nearest<double>(quotient, exponent - extra - 1);
}

struct unrounded_bin {
  /// In the first word, as in kernels/parts/long_numbers.cl.
  static constexpr std::uint32_t has_infinity = 1, has_negative_infinity = 2, has_nan = 4;
  static constexpr std::uint32_t version_shift = 24, version = 1;

  unrounded_layout layout;
  std::span<std::uint32_t> words;

  void add(std::span<const std::uint32_t> more) const {
    if (const std::uint32_t found = (std::max)(words[0], more[0]) >> version_shift;
        found > version) {
      throw argument_error(
          concat("the unrounded sums are of version ", found, ", and this reads ", version));
    }
    words[0] |= more[0];
    std::uint64_t carry = 0;
    for (std::size_t k = 1; k < words.size(); ++k) {
      carry = (k == 1 + layout.sum_words ? 0 : carry >> 32) + words[k] + more[k];
      words[k] = static_cast<std::uint32_t>(carry);
    }
  }

  /// Sums of integers are integers, and are not rounded.
  bool gives(statistic kind) const {
    using enum statistic;
    return kind == mean || kind == variance ||
           (layout.unit != 0 && (kind == sum || kind == sum_of_squares));
  }

  double rounded(statistic kind, const big_int& count, scalar_type type) const {
    using limits = std::numeric_limits<double>;
    const std::uint32_t flags = words[0] & (has_infinity | has_negative_infinity | has_nan);
    if (flags != 0) {
      if (kind == statistic::variance || flags >= has_nan) return limits::quiet_NaN();
      if (kind == statistic::sum_of_squares || flags == has_infinity) return limits::infinity();
      return flags == has_negative_infinity ? -limits::infinity() : limits::quiet_NaN();
    }
    const big_int sum = integer_of(words.subspan(1, layout.sum_words));
    if (kind == statistic::sum) return nearest_quotient(sum, layout.unit, 1, type);
    if (kind == statistic::mean) return nearest_quotient(sum, layout.unit, count, type);
    if (layout.square_words == 0)
      throw argument_error(
          concat("the unrounded sums have no squares, which the ", kind, " needs"));
    const big_int squares = integer_of(words.last(layout.square_words));
    if (kind == statistic::sum_of_squares)
      return nearest_quotient(squares, 2 * layout.unit, 1, type);
    return nearest_quotient(count * squares - sum * sum, 2 * layout.unit, count * count, type);
  }

 private:
  static big_int integer_of(std::span<const std::uint32_t> digits) {
    big_int value;
    import_bits(value, digits.begin(), digits.end(), 32, false);
    return digits.back() >> 31 == 0 ? value : value - (big_int(1) << 32 * digits.size());
  }
};

}  // namespace histocl::detail
