// What only a grouping's first pass has. Its keys are slots, which run on from segment to segment.

#include "parts/axes.cl"
#include "parts/fill_pass.cl"
#if IS_PER_CORE
#include "parts/strip_slots.cl"
#endif

// parameter WRITES_POSITION_BINS

// The segments that a chunk touches, which keeps each item's search short.
typedef struct {
  uint first, end;
} span_t;

INLINE span_t segments_in(const bound_t* bound, chunk_t chunk) {
  span_t span = {0, 0};
#if HAS_SEGMENTS
  if (chunk.begin == chunk.end || bound->segments_count == 0) return span;
  span.first = segment_of(bound, chunk.begin, 0, bound->segments_count);
  span.end = segment_of(bound, chunk.end - 1, span.first, bound->segments_count) + 1;
#endif
  return span;
}

INLINE uint with_segment(const bound_t* bound, span_t span, uint slot, ulong i) {
  if (!HAS_SEGMENTS || slot == NO_SLOT) return slot;
  if (i < segment_start(bound, span.first) || i >= segment_start(bound, span.end)) return NO_SLOT;
  return segment_of(bound, i, span.first, span.end) * bound->axes_slots + slot;
}

INLINE uint key_of(const bound_t* bound, span_t span, item_t item, ulong i) {
  return with_segment(bound, span, item_slot(bound, item, 0), i);
}

#if IS_PER_CORE
INLINE void find_keys(INPUT_PARAMETERS, span_t span, strip_t strip, uint* slots,
                      plain_t* were_plain) {
  find_slots(INPUT(bound), strip, 0, NO_SLOT, slots, were_plain);
  for (uint j = 0; HAS_SEGMENTS && j < strip.length; ++j) {
    slots[j] = with_segment(bound, span, slots[j], strip.first + j);
  }
}
#endif

#if WRITES_POSITIONS
// The last pass then overwrites the marks of the items that are kept.
__kernel WORK_GROUP void mark_dropped(BOUND_PARAMETERS, VERDICT_PARAMETERS,
                                      __global offset_t* positions, ulong positions_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(ITEMS_OF_PASS(&bound), get_num_groups(0), 64);
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    positions[positions_offset + i] = ~(offset_t)0;
  }
}
#endif

#if WRITES_POSITION_BINS
__kernel WORK_GROUP void find_position_bins(BOUND_PARAMETERS, VERDICT_PARAMETERS, uint slots,
                                            __global const offset_t* offsets, ulong offsets_offset,
                                            __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  offsets += offsets_offset;
  const chunk_t chunk = chunk_of_group(offsets[slots], get_num_groups(0), 64);
  uint slot = 0;
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    if (offsets[slot + 1] <= i) MOVE_TO_LAST(uint, slot, slots, offsets[middle] <= i)
    bins[bins_offset + i] = slot;
  }
}
#endif
