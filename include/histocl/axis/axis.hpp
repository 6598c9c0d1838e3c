#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/axis/even_edges.hpp>
#include <histocl/input/function.hpp>
#include <histocl/number.hpp>

namespace histocl {

/// The most bins that an axis may have.
inline constexpr std::size_t bin_limit = std::size_t{1} << 28;

/// What becomes of samples outside an axis.
enum class outside : std::uint8_t {
  /// They are ignored.
  drop,
  /// An extra first bin takes those below, and an extra last bin those above and NaN.
  flow,
  /// They go to the first or the last bin; NaN is ignored.
  clamp,
  /// The bins repeat on both sides; NaN is ignored.
  wrap
};

inline constexpr std::array outside_rules = {outside::drop, outside::flow, outside::clamp,
                                             outside::wrap};

enum class axis_kind : std::uint8_t { regular, variable, integer, top_bits, custom };

constexpr std::string_view to_string(outside rule) {
  return std::array{"drop", "flow", "clamp", "wrap"}.at(static_cast<std::size_t>(rule));
}

namespace detail {

/// All that differs between the kinds, apart from how detail/stages/locator.hpp finds a bin.
struct axis_traits {
  std::string_view name;
  /// Its bins then rise with the samples.
  bool has_edges;
  bool is_even;
};

constexpr axis_traits traits_of(axis_kind kind) {
  constexpr std::array<axis_traits, 5> traits = {{{"regular", true, true},
                                                  {"variable", true, false},
                                                  {"integer", true, true},
                                                  {"top_bits", false, false},
                                                  {"custom", false, false}}};
  return traits.at(static_cast<std::size_t>(kind));
}

}  // namespace detail

constexpr std::string_view to_string(axis_kind kind) { return detail::traits_of(kind).name; }

struct axis_options {
  /// Puts a sample equal to the last edge in the last bin, as NumPy does.
  bool closed = false;
  histocl::outside outside = histocl::outside::drop;
};

namespace detail {

struct axis_state {
  axis_kind kind;
  std::size_t bins;
  axis_options options;
  number lo = {}, hi = {};
  std::shared_ptr<const std::vector<number>> listed_edges = {};
  std::optional<unsigned> significant_bits = {};
  std::optional<unary_function> function = {};
};

}  // namespace detail

/// Maps samples to bins. Made by `regular`, `variable`, `logarithmic`, `integer`, `top_bits` or
/// `custom`; cheap to copy.
class axis {
 public:
  axis_kind kind() const { return state_.kind; }
  const axis_options& options() const { return state_.options; }

  /// The bins between the edges.
  std::size_t bins() const { return state_.bins; }

  /// The bins of a result: two more than `bins()` under `outside::flow`.
  std::size_t extent() const { return bins() + (options().outside == outside::flow ? 2 : 0); }

  /// The edges that decide the bins of samples of this type: `x` is in bin `i` when
  /// `edges[i] <= x < edges[i + 1]`. Empty for `top_bits` and `custom`.
  std::vector<number> edges(scalar_type sample_type) const {
    if (state_.listed_edges) return *state_.listed_edges;
    if (!detail::traits_of(kind()).has_edges) return {};

    const detail::ieee_defaults exactly;
    std::vector<number> result;
    result.reserve(bins() + 1);
    const auto keep = [&](const number& edge) { result.push_back(edge); };
    const detail::even_edges exact(bins(), state_.lo, state_.hi);
    if (is_integer(sample_type) && exact.has_whole_bounds()) {
      exact.round_up(0, static_cast<std::int64_t>(bins()), keep);
    } else {
      exact.round_to_nearest(0, static_cast<std::int64_t>(bins()), keep);
    }
    return result;
  }

 private:
  friend struct detail::access;
  explicit axis(detail::axis_state state) : state_(std::move(state)) {}

  detail::axis_state state_;
};

}  // namespace histocl
