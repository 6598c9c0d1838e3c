#pragma once

#include <cstdint>

#include <histocl/transfer.hpp>

namespace histocl {

/// The bits of an output's `status`, a `uint32` that is 0 after a good call.
namespace status {

/// An input's length on the device was negative or past its size; the nearest valid one was used.
inline constexpr std::uint32_t length_out_of_range = 1;
/// An index was outside the values it refers to; the first value was read in its place.
inline constexpr std::uint32_t index_out_of_range = 2;
/// Segment offsets decrease or lie outside the input; no other output was written.
inline constexpr std::uint32_t bad_offsets = 4;
/// A count or an integer sum does not fit in its type.
inline constexpr std::uint32_t overflow = 8;
/// A container, the lists of boxes or a sparse result outgrew its room, or a container got more
/// than was counted; the rest was left out.
inline constexpr std::uint32_t container_full = 16;
/// A fixed-point weight in some bin was not finite, or was 2^31 steps or more; it was taken as 0.
inline constexpr std::uint32_t weight_out_of_range = 32;

}  // namespace status

/// Reads an output's `status` once `after` has completed, and throws `status_error` unless it is 0.
void check_status(const view& word, queue_handle queue, const wait_list& after = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/status.ipp>
#endif
