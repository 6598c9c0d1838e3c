// One axis's axis_around() and axis_between(): the run of bins within `reach` of a sample's, or in
// a window.

INLINE span_t axis_clipped(const bound_t* bound, long first, long last) {
  first = max(first, 0l);
  last = min(last, bound->axis_extent - 1l);
  const span_t span = {first, max(last + 1 - first, 0l), bound->axis_extent};
  return span;
}

INLINE span_t axis_no_bins(const bound_t* bound) { return axis_clipped(bound, 0, -1); }
INLINE span_t axis_all_bins(const bound_t* bound) { return axis_clipped(bound, 0, UINT_MAX); }

#if AXIS_TAKES_TOP_BITS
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
#elif AXIS_WRAPS
// For an axis that wraps, whose bins are bound->axis_bin_width wide.
#if AXIS_HAS_NAN
#define AXIS_DISTANCE(high, low) ((high) - (low))
#else
#define AXIS_DISTANCE abs_diff
#endif

// The periods from the axis to a sample that is in this slot.
INLINE int axis_lap(const bound_t* bound, axis_sample_t x, uint slot) {
  const float bins_off = (x - bound->axis_lo) / bound->axis_bin_width - (slot + 0.5f);
  return convert_int_sat_rte(bins_off / bound->axis_extent);
}

INLINE span_t axis_around(const bound_t* bound, axis_sample_t x, uint reach) {
  const uint slot = axis_slot(bound, x), bins = bound->axis_extent;
  const span_t span = {(slot + bins - reach % bins) % bins, min(2ul * reach + 1, (ulong)bins), bins,
                       sub_sat(axis_lap(bound, x, slot), (int)(slot < reach % bins))};
  return slot == NO_SLOT ? axis_no_bins(bound) : span;
}

INLINE span_t axis_between(const bound_t* bound, axis_sample_t low, axis_sample_t high) {
  if (low != low || high != high) return axis_no_bins(bound);
  const uint first = axis_slot(bound, low), last = axis_slot(bound, high),
             bins = bound->axis_extent;
  const span_t span = {first, (last + bins - first) % bins + 1, bins, axis_lap(bound, low, first)};
  // The two bins can't tell a short window from one that goes all the way round; its length can. A
  // window whose low end is the higher one passes through the seam.
  const float length = low <= high ? AXIS_DISTANCE(high, low) / bound->axis_bin_width
                                   : bins - AXIS_DISTANCE(low, high) / bound->axis_bin_width;
  const bool is_whole =
      first == NO_SLOT || last == NO_SLOT || span.count < length + 1.001f - 0.5f * bins;
  return is_whole ? axis_all_bins(bound) : span;
}
#else
// For an axis whose bins rise with the samples.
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
#endif
