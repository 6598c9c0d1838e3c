// What a private counter stands for: a slot or, for 8-bit samples, a raw value. That way bytes meet
// the axis 256 times per group, not once each.
// Needs: axis_slot(), add_count(), COUNTS_RAW_BYTES.

INLINE uint counter_of(const bound_t* bound, sample_t x) {
#if COUNTS_RAW_BYTES
  return (uchar)x;
#else
  return axis_slot(bound, x);
#endif
}

INLINE void flush_counter(const bound_t* bound, __global count_t* counts, uint counter,
                          uint amount) {
  if (amount == 0) return;
#if COUNTS_RAW_BYTES
  const uint slot = axis_slot(bound, (sample_t)counter);
  if (slot != NO_SLOT) add_count(counts + slot, amount);
#else
  add_count(counts + counter, amount);
#endif
}
