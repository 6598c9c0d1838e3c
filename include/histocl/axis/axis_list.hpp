#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <histocl/axis/axis.hpp>

namespace histocl {

/// The most bins of one result, over all its axes, channels and segments.
inline constexpr std::size_t result_limit = (std::size_t{1} << 31) - 1;

/// The axes of a dataset: one for each coordinate, which all channels share, or else each channel's
/// in turn.
class axis_list {
 public:
  axis_list(const axis& only);
  axis_list(std::initializer_list<axis> axes);
  axis_list(std::vector<axis> axes);

 private:
  friend struct detail::access;
  std::vector<axis> state_;
};

namespace detail {

/// Where each channel's bins lie in one segment of a result.
struct bin_layout {
  bin_layout(const axis_list& list, std::size_t channels, std::size_t dimensions,
             std::size_t most_slots = result_limit);

  std::size_t channels() const { return channel_offsets.size() - 1; }
  std::size_t slot_count() const { return channel_offsets.back(); }

  std::size_t number_of(std::size_t channel, std::size_t dimension) const {
    return (channel * dimensions + dimension) % given.size();
  }

  const axis& at(std::size_t channel, std::size_t dimension) const {
    return given[number_of(channel, dimension)];
  }

  std::string extents_of(std::size_t channel) const;

  std::vector<axis> given;
  std::size_t dimensions;
  std::vector<std::size_t> channel_offsets = {0};
  /// Without the extra ones of `flow`.
  std::size_t bins = 0;
  std::size_t widest_channel = 0;
};

void require_result_size(std::size_t segments, std::size_t slot_count);

/// Whether one program serves both.
bool same_shape(const axis& a, const axis& b);

/// Whether both are known to put every sample in the same bin.
bool same_bins(const axis& first, const axis& second);

void require_same_shape(const bin_layout& planned, const bin_layout& given);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/axis/axis_list.ipp>
#endif
