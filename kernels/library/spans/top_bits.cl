// For an axis of leading bits, whose bins start again at zero, and wherever higher bits change. A
// step is a run of samples that share those leading bits, counted from the type's lowest value.

#define AXIS_LAST_KEY (ULONG_MAX >> (64 - 8 * sizeof(axis_sample_t)))
#define AXIS_LOWEST ((axis_sample_t)-1 < 0 ? ~(AXIS_LAST_KEY / 2) : 0)

INLINE ulong axis_step(const bound_t* bound, axis_sample_t x) {
  return ((ulong)x - AXIS_LOWEST) >> bound->axis_shift;
}

INLINE uint axis_rank(const bound_t* bound, uint bits) {
  return min(bits < bound->axis_bins ? axis_inside_slot(bound, bits)
                                     : axis_outside_slot(bound, false, false),
             bound->axis_extent);
}

INLINE span_t axis_steps(const bound_t* bound, ulong first, ulong last) {
  if (last - first >= bound->axis_mask) return axis_all_bins(bound);
  const uint from = (first + (AXIS_LOWEST >> bound->axis_shift)) & bound->axis_mask;
  const uint to = (from + (last - first)) & bound->axis_mask;
  if (from <= to) return axis_clipped(bound, axis_rank(bound, from), axis_rank(bound, to));
  const uint extent = bound->axis_extent, start = axis_rank(bound, from);
  const span_t span = {start % extent, min(extent - start + axis_rank(bound, to) + 1, extent),
                       extent};
  return span;
}

INLINE span_t axis_around(const bound_t* bound, axis_sample_t x, uint reach) {
  const ulong step = axis_step(bound, x);
  return axis_steps(bound, sub_sat(step, (ulong)reach),
                    min(add_sat(step, (ulong)reach), AXIS_LAST_KEY >> bound->axis_shift));
}

INLINE span_t axis_between(const bound_t* bound, axis_sample_t low, axis_sample_t high) {
  return low <= high ? axis_steps(bound, axis_step(bound, low), axis_step(bound, high))
                     : axis_no_bins(bound);
}
