#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/axis/kinds.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

struct bounds {
  number minimum, maximum;

  bool operator==(const bounds&) const = default;
};

/// Nothing where no sample is finite.
using value_range = std::optional<bounds>;

/// A regular, closed axis from the range's minimum to its maximum. A single value gets half a unit
/// on each side, as in NumPy, or more where doubles lie further apart. No range gets 0 to 1.
axis covering(std::size_t bins, const value_range& range, outside rule = outside::drop);

namespace detail {

inline void widen_range(value_range& range, const value_range& more) {
  const ieee_defaults exactly;
  if (!range) range = more;
  if (!range || !more) return;
  if (more->minimum < range->minimum) range->minimum = more->minimum;
  if (more->maximum > range->maximum) range->maximum = more->maximum;
}

}  // namespace detail

/// The finite minimum and maximum of each channel's coordinates in turn, among the items that are
/// not masked. Weights and segments play no part. Blocks for one read-back, or one for each chunk
/// of host data, and compiles on first use.
std::vector<value_range> find_range(const runtime& owner, const dataset& data, queue_handle queue,
                                    const call_options& options = {});

/// Streams host data through several devices at once.
std::vector<value_range> find_range(const std::vector<device_queue>& devices, const dataset& data,
                                    const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/range.ipp>
#endif
