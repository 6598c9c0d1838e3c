#pragma once

#include <histocl/input/dataset_state.hpp>

namespace histocl::detail {

template <class Values>
dataset entries_with(const bin_lists& lists, const Values& values) {
  if (!is_integer(lists.items.type())) {
    throw argument_error(concat("the lists' items must be integers, not ", lists.items.type()));
  }
  dataset entries = dataset(lists.items).segmented(lists.offsets);
  if (lists.coefficients) {
    require_as_many("coefficients", lists.coefficients->size(), lists.items.size());
    entries = entries.weighted(*lists.coefficients);
  }
  dataset_state state = state_of(entries);
  state.set_payload(values);
  return access::make<dataset>(std::move(state));
}

HISTOCL_INLINE dataset dataset_of(const bin_lists& lists, const input& values) {
  return entries_with(lists, values);
}

HISTOCL_INLINE dataset dataset_of(const bin_lists& lists, const records& values) {
  return entries_with(lists, values);
}

}  // namespace histocl::detail
