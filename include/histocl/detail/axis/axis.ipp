#pragma once

#include <histocl/detail/axis/even_edges.hpp>

namespace histocl {

HISTOCL_INLINE std::optional<std::size_t> detail::whole_span(const number& lo, const number& hi) {
  const ieee_defaults exactly;
  const even_edges exact(1, lo, hi);
  if (!exact.has_whole_bounds() || exact.span() > bin_limit) return std::nullopt;
  return static_cast<std::size_t>(exact.span());
}

HISTOCL_INLINE std::vector<number> axis::edges(scalar_type sample_type) const {
  if (state_->listed_edges) return *state_->listed_edges;
  if (!detail::traits_of(kind()).has_edges) return {};

  const detail::ieee_defaults exactly;
  std::vector<number> result;
  result.reserve(bins() + 1);
  const auto keep = [&](const number& edge) { result.push_back(edge); };
  const detail::even_edges exact(bins(), state_->lo, state_->hi);
  if (is_integer(sample_type) && exact.has_whole_bounds()) {
    exact.round_up(0, static_cast<std::int64_t>(bins()), keep);
  } else {
    exact.round_to_nearest(0, static_cast<std::int64_t>(bins()), keep);
  }
  return result;
}

HISTOCL_INLINE std::vector<number> axis::categories() const {
  return state_->categories ? *state_->categories : std::vector<number>();
}

HISTOCL_INLINE axis::axis(detail::axis_state state) : state_(std::move(state)) {}

}  // namespace histocl
