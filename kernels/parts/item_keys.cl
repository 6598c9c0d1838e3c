// An item's key in a grouping is its slot, which runs on from segment to segment.

#include "parts/axes.cl"
#if IS_PER_CORE
#include "parts/strip_slots.cl"
#endif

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
