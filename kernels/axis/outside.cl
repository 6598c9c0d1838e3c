// The four outside rules, which turn a bin, or a side of the axis, into a slot.
// Needs: AXIS_FLOWS, AXIS_CLAMPS, AXIS_WRAPS.

INLINE uint axis_inside_slot(const bound_t* bound, uint bin) {
#if AXIS_WRAPS
  // Bins are numbered on through as many as three periods.
  bin -= bin >= bound->axis_bins ? bound->axis_bins : 0;
  bin -= bin >= bound->axis_bins ? bound->axis_bins : 0;
#endif
  return bin + AXIS_FLOWS;
}

INLINE uint axis_outside_slot(const bound_t* bound, bool is_below, bool is_nan) {
#if AXIS_FLOWS || AXIS_CLAMPS
  const uint side = is_below ? bound->axis_below_slot : bound->axis_above_slot;
  return is_nan ? (AXIS_FLOWS ? bound->axis_bins + 1 : NO_SLOT) : side;
#else
  return NO_SLOT;
#endif
}
