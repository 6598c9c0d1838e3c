#pragma once

#include <histocl/detail/input/fragment_shape.hpp>

namespace histocl {
namespace detail {

HISTOCL_INLINE bin_layout::bin_layout(const axis_list& list, std::size_t channels,
                                      std::size_t dimensions, std::size_t most_slots)
    : given(state_of(list)), dimensions(dimensions) {
  if (given.size() != dimensions && given.size() != channels * dimensions) {
    throw argument_error(concat(
        "the dataset needs ", dimensions, dimensions == 1 ? " axis" : " axes",
        channels > 1 ? concat(", or ", channels * dimensions, " for its ", channels, " channels")
                     : "",
        ", not ", given.size()));
  }
  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::size_t channel_slots = 1;
    std::size_t channel_bins = 1;
    for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
      channel_slots = saturated_product(channel_slots, at(channel, dimension).extent());
      channel_bins = saturated_product(channel_bins, at(channel, dimension).bins());
    }
    channel_offsets.push_back(saturated_sum(slot_count(), channel_slots));
    bins += channel_bins;
    widest_channel = (std::max)(widest_channel, channel_slots);
    if (slot_count() > most_slots) {
      throw argument_error(concat("the axes have ", extents_of(channel), " bins",
                                  channels > 1 ? concat(" in each of ", channels, " channels") : "",
                                  ", but a result may have ", most_slots, " in all"));
    }
  }
}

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
HISTOCL_INLINE axis_list::axis_list(const axis& only) : state_{only} {}

HISTOCL_INLINE axis_list::axis_list(std::initializer_list<axis> axes) : state_(axes) {}

HISTOCL_INLINE axis_list::axis_list(std::vector<axis> axes) : state_(std::move(axes)) {}

}  // namespace histocl
