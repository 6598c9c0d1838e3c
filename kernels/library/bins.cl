// The user's way to the axes: the same item_slot() that the library's kernels call.
// Needs: FOR_EACH_AXIS, library/spans/.

typedef bound_t lib_axes_t;

#define DECLARE_SAMPLE(axis, field, channel) , axis##_sample_t field
#define DECLARE_WINDOW(axis, field, channel) \
  , axis##_sample_t field##_low, axis##_sample_t field##_high
#define PASS_SAMPLE(axis, field, channel) field,
#define ADD_SPAN(span) cursor.cells *= (cursor.spans[d++] = span).count;
#define ADD_AROUND(axis, field, channel) ADD_SPAN(axis##_around(axes, field, reach))
#define ADD_BETWEEN(axis, field, channel) ADD_SPAN(axis##_between(axes, field##_low, field##_high))

// Of one histogram, over all its axes.
INLINE uint lib_bins(const lib_axes_t* axes) { return axes->axes_slots; }

INLINE uint lib_bin_of(const lib_axes_t* axes FOR_EACH_AXIS(DECLARE_SAMPLE)) {
  const item_t item = {FOR_EACH_AXIS(PASS_SAMPLE)};
  const uint slot = item_slot(axes, item, 0);
  return slot == NO_SLOT ? LIB_NO_KEY : slot;
}

// Where a container holds several histograms, as a grouping of segments does.
INLINE uint lib_key(const lib_axes_t* axes, uint histogram, uint bin) {
  return bin == LIB_NO_KEY ? bin : histogram * lib_bins(axes) + bin;
}

INLINE lib_cursor_t lib_around(const lib_axes_t* axes, uint histogram FOR_EACH_AXIS(DECLARE_SAMPLE),
                               uint reach) {
  lib_cursor_t cursor = {.first_key = lib_key(axes, histogram, 0), .cells = 1};
  uint d = 0;
  FOR_EACH_AXIS(ADD_AROUND)
  return cursor;
}

INLINE lib_cursor_t lib_window(const lib_axes_t* axes,
                               uint histogram FOR_EACH_AXIS(DECLARE_WINDOW)) {
  lib_cursor_t cursor = {.first_key = lib_key(axes, histogram, 0), .cells = 1};
  uint d = 0;
  FOR_EACH_AXIS(ADD_BETWEEN)
  return cursor;
}
