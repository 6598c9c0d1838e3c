// The slots that a grouping's first pass sorts by, which run on from segment to segment.
// Needs: item_slot(), segment_of(); on a core, find_slots().

INLINE uint with_segment(const bound_t* bound, uint slot, ulong i) {
#if HAS_SEGMENTS
  const uint segments = bound->segments_count;
  if (slot == NO_SLOT || i < segment_start(bound, 0) || i >= segment_start(bound, segments))
    return NO_SLOT;
  slot += segment_of(bound, i, 0, segments) * bound->axes_slots;
#endif
  return slot;
}

INLINE uint grouped_slot(const bound_t* bound, item_t item, ulong i) {
  return with_segment(bound, item_slot(bound, item, 0), i);
}

#ifdef STRIP
INLINE void find_grouped_slots(INPUT_PARAMETERS, strip_t strip, uint* slots, plain_t* were_plain) {
  find_slots(INPUT(bound), strip, 0, NO_SLOT, slots, were_plain);
  for (uint j = 0; HAS_SEGMENTS && j < strip.length; ++j) {
    slots[j] = with_segment(bound, slots[j], strip.first + j);
  }
}
#endif
