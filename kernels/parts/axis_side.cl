// The bins of one axis that a box overlaps. Ends are compared as keys, as samples are.

#if AXIS_WRAPS
// A sample's bin, on through the three periods that such an axis reaches, or just outside them.
INLINE long axis_place(const bound_t* bound, axis_sample_t x) {
  const axis_key_t key = axis_reduced_key(bound, x);
  if (axis_holds(bound, key)) return axis_bin_inside(bound, x, key, true);
  return key < bound->axis_first_key ? -1l : 3l * bound->axis_bins;
}

INLINE side_t axis_side_between(const bound_t* bound, axis_key_t low, axis_key_t high) {
  const long bins = bound->axis_bins, first = max(axis_place(bound, axis_value(low)), 0l);
  long last = min(axis_place(bound, axis_value(high)), 3 * bins - 1);
#if !AXIS_HAS_NAN
  // Integers wrap from any distance.
  const axis_key_t period = bound->axis_period;
  if (period != 0) last += bins * (long)min(high / period - low / period, (axis_key_t)2);
#endif
  const side_t side = {(uint)first % (uint)bins, clamp(last + 1 - first, 0l, bins), bins};
  return side;
}
#else
// A sample's slot or, if it is dropped, just outside the slots.
INLINE int axis_place(const bound_t* bound, axis_sample_t x) {
  const uint slot = axis_slot(bound, x);
  return slot != NO_SLOT ? (int)slot : axis_is_below(bound, x) ? -1 : (int)bound->axis_extent;
}

INLINE side_t axis_side_between(const bound_t* bound, axis_key_t low, axis_key_t high) {
  const int first = max(axis_place(bound, axis_value(low)), 0);
  const int end = min(axis_place(bound, axis_value(high)) + 1, (int)bound->axis_extent);
  const side_t side = {first, max(end - first, 0), bound->axis_extent};
  return side;
}
#endif

INLINE side_t axis_side(const bound_t* bound, axis_sample_t low_end, axis_sample_t high_end) {
  axis_key_t low = axis_key(low_end), high = axis_key(high_end), below_high = high - 1;
  bool is_empty = false;
#if AXIS_HAS_NAN
  // The key of -0 comes just before that of 0.
  const axis_key_t zero = ~(axis_key_t)0 / 2 + 1;
  is_empty = axis_is_nan(low) || axis_is_nan(high);
  low += low == zero - 1;
  high += high == zero - 1;
  below_high = high - (high == zero ? 2 : 1);
#endif
  is_empty |= IS_HALF_OPEN ? high <= low : high < low;
  side_t side = axis_side_between(bound, low, IS_HALF_OPEN ? below_high : high);
  if (is_empty) side.bins = 0;
  return side;
}
