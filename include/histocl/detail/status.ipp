#pragma once

#include <string>

namespace histocl {

HISTOCL_INLINE void check_status(const view& word, queue_handle queue, const wait_list& after) {
  if (word.size() != 1) {
    throw argument_error(detail::concat("status must have 1 element, not ", word.size()));
  }
  const std::uint32_t bits = download<std::uint32_t>(word, queue, after).front();
  std::string faults;
  const auto name = [&](std::uint32_t bit, const char* fault) {
    if ((bits & bit) != 0) faults += detail::concat(faults.empty() ? "" : "; ", fault);
  };
  name(status::length_out_of_range,
       "the input's length on the device is negative or exceeds its size");
  name(status::index_out_of_range, "an index is outside the values that it refers to");
  name(status::bad_offsets, "the segment offsets decrease or lie outside the input");
  name(status::overflow, "a count or an integer sum does not fit in its type");
  name(status::container_full,
       "a result outgrew max_entries or max_keys, or a container was filled past its capacity or "
       "its counts");
  name(status::weight_out_of_range,
       "a fixed-point weight is not finite, or is 2^31 steps or more; take a larger step");
  if (bits != 0) throw status_error(detail::concat(faults, " (status ", bits, ")"));
}

}  // namespace histocl
