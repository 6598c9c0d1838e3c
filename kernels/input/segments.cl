// Where the segments of a batch lie: at offsets on the device, or in equal rows.
// Needs: item_count(), HAS_SEGMENTS, HAS_OFFSETS.

// Until check_offsets() has passed them, offsets may be anything; a negative one arrives as huge.
INLINE ulong segment_start(const bound_t* bound, uint segment) {
#if HAS_OFFSETS
  return bound->segments_offsets[segment];
#elif HAS_SEGMENTS
  return min(segment * bound->segments_length, item_count(bound));
#else
  return segment == 0 ? 0 : item_count(bound);
#endif
}

// The segment of item `i`, which is one from `first` to `end - 1`.
INLINE uint segment_of(const bound_t* bound, ulong i, uint first, uint end) {
#if HAS_OFFSETS
  while (end - first > 1) {
    const uint middle = first + (end - first) / 2;
    const bool is_reached = segment_start(bound, middle) <= i;
    first = is_reached ? middle : first;
    end = is_reached ? end : middle;
  }
  return first;
#elif HAS_SEGMENTS
  return i / bound->segments_length;
#else
  return 0;
#endif
}
