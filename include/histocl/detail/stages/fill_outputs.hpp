#pragma once

// What a grouping writes, by whichever path.

#include <cstdint>
#include <vector>

#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// What a grouping writes beside its offsets.
struct fill_shape {
  /// Of the item numbers, and of those or else the payload.
  scalar_type item_type, entry_type;
  bool writes_bins, writes_positions, writes_position_bins, is_stable;

  scalar_type offset_type() const {
    return item_type == scalar_type::uint64 ? item_type : scalar_type::uint32;
  }
};

/// The outputs of one call. Those that the shape doesn't write are empty.
struct fill_request {
  /// Of all segments, and of one.
  std::uint32_t slot_count, segment_bins;
  /// Those beyond the slots get the number kept.
  view offsets;
  view entries, bins, positions, position_bins;
  const std::vector<records>& moved;
};

inline void add_fill_outputs(program_builder& builder, const dataset_state& data,
                             const fill_shape& shape) {
  add_payload(builder, data, unsigned_type(size_of(shape.item_type)));
  add_records(builder, data);
  builder.set("WRITES_POSITIONS", shape.writes_positions);
  builder.set("offset_t", opencl_name(shape.offset_type()));
}

}  // namespace histocl::detail
