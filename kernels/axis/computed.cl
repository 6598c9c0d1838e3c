// The slot of a sample on an axis that computes the bin outright.
// Needs: axis_bin(), which is negative below the axis and may be NAN_BIN.

INLINE uint axis_slot(const bound_t* bound, axis_sample_t x) {
  const int bin = axis_bin(bound, x);
  return (uint)bin < bound->axis_bins ? axis_inside_slot(bound, bin)
                                      : axis_outside_slot(bound, bin < 0, bin == NAN_BIN);
}

INLINE uint axis_quick_slot(const bound_t* bound, axis_sample_t x) { return axis_slot(bound, x); }
INLINE bool axis_is_below(const bound_t* bound, axis_sample_t x) { return axis_bin(bound, x) < 0; }
