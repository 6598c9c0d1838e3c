#pragma once

// The functions that make axes. Each refuses what it can't use, so every axis is valid.

#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include <histocl/axis/axis.hpp>

namespace histocl {

namespace detail {

template <class... Parts>
[[noreturn]] void refuse_axis(std::string_view kind, const Parts&... parts) {
  throw argument_error(concat(kind, " axis: ", parts...));
}

inline void check_bins(std::string_view kind, std::size_t bins) {
  if (bins < 1 || bins > bin_limit) {
    refuse_axis(kind, "bins (", static_cast<std::ptrdiff_t>(bins), ") must be from 1 to ",
                bin_limit);
  }
}

/// How many bits a bin number below `bins` needs.
constexpr unsigned bits_for(std::size_t bins) {
  return static_cast<unsigned>(std::bit_width(bins - 1));
}

}  // namespace detail

/// `bins` equal bins from `lo` to `hi`.
axis regular(std::size_t bins, number lo, number hi, axis_options options = {});

/// One bin for each integer from `lo` to `hi - 1`.
axis integer(number lo, number hi, axis_options options = {});

/// The bins between non-decreasing edges, of which the first and the last may be infinite.
axis variable(std::vector<number> edges, axis_options options = {});

template <detail::scalar_range Range>
axis variable(const Range& edges, axis_options options = {}) {
  return variable(std::vector<number>(std::ranges::begin(edges), std::ranges::end(edges)), options);
}

namespace detail {

/// The bins of `variable(edges)`, found as a regular axis finds them, which is faster where the
/// edges are equally spaced but for rounding. The guess is measured against these very edges, so
/// uneven ones only cost time.
axis nearly_regular(std::vector<number> edges, axis_options options = {});

}  // namespace detail

/// A variable axis whose edges grow by a constant factor from `lo` to `hi`.
axis logarithmic(std::size_t bins, double lo, double hi, axis_options options = {});

/// Bins an integer by the leading `ceil(log2(bins))` of its low `significant_bits` bits, by default
/// all of them. A result of `bins` or more is above the axis.
axis top_bits(std::size_t bins, std::optional<unsigned> significant_bits = {},
              axis_options options = {});

/// Bins a sample by the result of `bin_of`. Negative is below the axis, `bins` or more above it.
axis custom(std::size_t bins, unary_function bin_of, axis_options options = {});

/// A bin for each of these distinct integers, in their order, which holds the samples that equal
/// it.
axis category(std::vector<number> values, axis_options options = {});

template <detail::scalar_range Range>
axis category(const Range& values, axis_options options = {}) {
  return category(std::vector<number>(std::ranges::begin(values), std::ranges::end(values)),
                  options);
}

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/axis/kinds.ipp>
#endif
