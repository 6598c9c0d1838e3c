// For an axis whose bins rise with the samples.
// Needs: axis_slot(), axis_is_below().

// -1 below the axis and `extent` above it, where its rule drops the sample.
INLINE long axis_rank(const bound_t* bound, axis_sample_t x) {
  const uint slot = axis_slot(bound, x);
  return slot != NO_SLOT ? slot : axis_is_below(bound, x) ? -1l : bound->axis_extent;
}

INLINE span_t axis_around(const bound_t* bound, axis_sample_t x, uint reach) {
  const long rank = axis_rank(bound, x);
  return x == x ? axis_clipped(bound, rank - reach, rank + reach) : axis_no_bins(bound);
}

INLINE span_t axis_between(const bound_t* bound, axis_sample_t low, axis_sample_t high) {
  return low <= high ? axis_clipped(bound, axis_rank(bound, low), axis_rank(bound, high))
                     : axis_no_bins(bound);
}
