#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/input/function.hpp>
#include <histocl/number.hpp>

namespace histocl {

/// The most bins that an axis may have.
inline constexpr std::size_t bin_limit = std::size_t{1} << 28;

/// What becomes of samples outside an axis.
enum class outside : std::uint8_t {
  /// They are ignored.
  drop,
  /// An extra first bin takes those below, and an extra last bin those above and NaN. A category
  /// axis has only the last.
  flow,
  /// They go to the first or the last bin; NaN is ignored.
  clamp,
  /// The bins repeat on both sides; NaN is ignored.
  wrap
};

inline constexpr std::array outside_rules = {outside::drop, outside::flow, outside::clamp,
                                             outside::wrap};

enum class axis_kind : std::uint8_t { regular, variable, integer, top_bits, custom, category };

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
  constexpr std::array<axis_traits, 6> traits = {{{"regular", true, true},
                                                  {"variable", true, false},
                                                  {"integer", true, true},
                                                  {"top_bits", false, false},
                                                  {"custom", false, false},
                                                  {"category", false, false}}};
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
  std::shared_ptr<const std::vector<number>> categories = {};
};

inline bool has_listed_edges(axis_kind kind) {
  return traits_of(kind).has_edges && !traits_of(kind).is_even;
}

/// `hi - lo`, if both are whole numbers at most `bin_limit` apart.
std::optional<std::size_t> whole_span(const number& lo, const number& hi);

}  // namespace detail

/// Maps samples to bins. Made by `regular`, `variable`, `logarithmic`, `integer`, `top_bits`,
/// `custom` or `category`; cheap to copy.
class axis {
 public:
  axis_kind kind() const { return state_->kind; }
  const axis_options& options() const { return state_->options; }

  /// The bins between the edges.
  std::size_t bins() const { return state_->bins; }

  /// The bins of a result: `bins()`, and the extra ones of `outside::flow`.
  std::size_t extent() const {
    if (options().outside != outside::flow) return bins();
    return bins() + (kind() == axis_kind::category ? 1 : 2);
  }

  /// The value of each bin of a category axis. Empty for others.
  std::vector<number> categories() const;

  /// The edges that decide the bins of samples of this type: `x` is in bin `i` when
  /// `edges[i] <= x < edges[i + 1]`. Empty for `top_bits`, `custom` and `category`.
  std::vector<number> edges(scalar_type sample_type) const;

 private:
  friend struct detail::access;
  explicit axis(detail::axis_state state);

  detail::shared_state<detail::axis_state> state_;
};

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/axis/axis.ipp>
#endif
