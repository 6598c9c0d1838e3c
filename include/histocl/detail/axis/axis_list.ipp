#pragma once

namespace histocl {
namespace detail {

HISTOCL_INLINE std::string bin_layout::extents_of(std::size_t channel) const {
  std::string text;
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    text += concat(dimension > 0 ? " x " : "", at(channel, dimension).extent());
  }
  return text;
}

HISTOCL_INLINE void require_result_size(std::size_t segments, std::size_t slot_count) {
  if (saturated_product(segments, slot_count) <= result_limit) return;
  throw argument_error(concat(segments > 1 ? concat(segments, " segments of ") : "", slot_count,
                              " bins are more than the ", result_limit, " that a result may have"));
}

HISTOCL_INLINE bool same_shape(const axis& a, const axis& b) {
  const std::optional<unary_function>& first = state_of(a).function;
  const std::optional<unary_function>& second = state_of(b).function;
  return a.kind() == b.kind() && a.options().outside == b.options().outside &&
         (!first || !second || same_shape(state_of(*first), state_of(*second)));
}

HISTOCL_INLINE bool same_bins(const axis& first, const axis& second) {
  const ieee_defaults exactly;
  const axis_state& a = state_of(first);
  const axis_state& b = state_of(second);
  const auto same_list = [](const auto& x, const auto& y) {
    return x == y || (x && y && *x == *y);
  };
  return same_shape(first, second) && a.bins == b.bins && a.options.closed == b.options.closed &&
         a.lo == b.lo && a.hi == b.hi && a.significant_bits == b.significant_bits && !a.function &&
         same_list(a.listed_edges, b.listed_edges) && same_list(a.categories, b.categories);
}

HISTOCL_INLINE void require_same_shape(const bin_layout& planned, const bin_layout& given) {
  if (given.given.size() != planned.given.size()) {
    throw argument_error(
        concat("rebind: the plan has ", planned.given.size(), " axes, not ", given.given.size()));
  }
  for (std::size_t k = 0; k < planned.given.size(); ++k) {
    const axis& before = planned.given[k];
    const axis& now = given.given[k];
    if (now.kind() != before.kind() || now.options().outside != before.options().outside) {
      throw argument_error(concat("rebind: the plan's axis is ", before.kind(),
                                  " with outside::", before.options().outside, ", not ", now.kind(),
                                  " with outside::", now.options().outside));
    }
    const std::optional<unary_function>& first = state_of(before).function;
    const std::optional<unary_function>& second = state_of(now).function;
    if (first && second) require_same_shape("function", state_of(*first), state_of(*second));
  }
}

}  // namespace detail
}  // namespace histocl
