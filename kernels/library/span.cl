// Runs of bins on one axis. A program holds this once for each axis.
// Needs: axis_slot(), axis_is_below().

// -1 below the axis and `extent` above it, where its rule drops the sample.
INLINE int axis_rank(const bound_t* bound, axis_sample_t x) {
  const uint slot = axis_slot(bound, x);
  return slot != NO_SLOT ? slot : axis_is_below(bound, x) ? -1 : bound->axis_extent;
}

INLINE span_t axis_clipped(const bound_t* bound, long first, long last) {
  first = max(first, 0l);
  last = min(last, bound->axis_extent - 1l);
  const span_t span = {first, max(last + 1 - first, 0l), bound->axis_extent};
  return span;
}

INLINE span_t axis_around(const bound_t* bound, axis_sample_t x, uint reach) {
  if (x != x) return axis_clipped(bound, 0, -1);
#if AXIS_WRAPS
  const uint slot = axis_slot(bound, x), bins = bound->axis_extent;
  const span_t span = {(slot + bins - reach % bins) % bins,
                       slot == NO_SLOT ? 0 : min(2ul * reach + 1, (ulong)bins), bins};
  return span;
#else
  const long rank = axis_rank(bound, x);
  return axis_clipped(bound, rank - reach, rank + reach);
#endif
}

INLINE span_t axis_between(const bound_t* bound, axis_sample_t low, axis_sample_t high) {
  if (low != low || high != high) return axis_clipped(bound, 0, -1);
#if AXIS_WRAPS
  const uint first = axis_slot(bound, low), last = axis_slot(bound, high),
             bins = bound->axis_extent;
  span_t span = {first, (last + bins - first) % bins + 1, bins};
  // The two bins can't tell a short window from one that goes all the way round; its length can. A
  // window whose low end is the higher one passes through the seam.
  const float length = low <= high ? AXIS_DISTANCE(high, low) / bound->axis_bin_width
                                   : bins - AXIS_DISTANCE(low, high) / bound->axis_bin_width;
  const bool is_whole =
      first == NO_SLOT || last == NO_SLOT || span.count < length + 1.001f - 0.5f * bins;
  return is_whole ? axis_clipped(bound, 0, bins) : span;
#else
  return low <= high ? axis_clipped(bound, axis_rank(bound, low), axis_rank(bound, high))
                     : axis_clipped(bound, 0, -1);
#endif
}
