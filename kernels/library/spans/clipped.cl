// A program holds this once for each axis, and then one of the other files here. Those give
// axis_around() and axis_between(): the run of bins within `reach` of a sample's, or in a window.

INLINE span_t axis_clipped(const bound_t* bound, long first, long last) {
  first = max(first, 0l);
  last = min(last, bound->axis_extent - 1l);
  const span_t span = {first, max(last + 1 - first, 0l), bound->axis_extent};
  return span;
}

INLINE span_t axis_no_bins(const bound_t* bound) { return axis_clipped(bound, 0, -1); }
INLINE span_t axis_all_bins(const bound_t* bound) { return axis_clipped(bound, 0, UINT_MAX); }
