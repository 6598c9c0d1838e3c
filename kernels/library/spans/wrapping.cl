// For an axis that wraps.
// Needs: axis_slot(), AXIS_DISTANCE(), the bin width.

INLINE span_t axis_around(const bound_t* bound, axis_sample_t x, uint reach) {
  const uint slot = axis_slot(bound, x), bins = bound->axis_extent;
  const span_t span = {(slot + bins - reach % bins) % bins, min(2ul * reach + 1, (ulong)bins),
                       bins};
  return slot == NO_SLOT ? axis_no_bins(bound) : span;
}

INLINE span_t axis_between(const bound_t* bound, axis_sample_t low, axis_sample_t high) {
  if (low != low || high != high) return axis_no_bins(bound);
  const uint first = axis_slot(bound, low), last = axis_slot(bound, high),
             bins = bound->axis_extent;
  const span_t span = {first, (last + bins - first) % bins + 1, bins};
  // The two bins can't tell a short window from one that goes all the way round; its length can. A
  // window whose low end is the higher one passes through the seam.
  const float length = low <= high ? AXIS_DISTANCE(high, low) / bound->axis_bin_width
                                   : bins - AXIS_DISTANCE(low, high) / bound->axis_bin_width;
  const bool is_whole =
      first == NO_SLOT || last == NO_SLOT || span.count < length + 1.001f - 0.5f * bins;
  return is_whole ? axis_all_bins(bound) : span;
}
