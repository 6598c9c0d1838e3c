// The user's way to the axes, through the same item_slot() that the library's kernels call. A
// cursor visits the items of a box of cells: a run of bins on each axis.

#include "library/containers.cl"
#include "parts/axes.cl"

// parameter DIMENSIONS
// parameter LIB_AXES_PARAMETERS  What kernel_library::set_axes() sets,
// parameter LIB_AXES  and the lib_axes_t that those make.

// `count` bins from `first` on, of `extent`, going round past the last. The first lies `lap`
// periods from the sample's.
typedef struct {
  uint first, count, extent;
  int lap;
} span_t;

// It goes through runs of cells along the last axis, whose items lie together.
typedef struct {
  span_t spans[DIMENSIONS];
  // The current run's first cell, counted from each span's first, and the run's length.
  uint steps[DIMENSIONS], run;
  uint first_key, cells_left;
  lib_offset_t least_position, position, end;
} lib_cursor_t;

// Moves on to the next run, and returns its first key. There must be cells left.
INLINE uint next_run(lib_cursor_t* cursor) {
  uint key = cursor->first_key, stride = 1, carry = cursor->run;
#pragma unroll
  for (int d = DIMENSIONS - 1; d >= 0; --d) {
    const span_t span = cursor->spans[d];
    const uint next = cursor->steps[d] + carry;
    carry = next == span.count;
    cursor->steps[d] = carry ? 0 : next;
    uint bin = span.first + cursor->steps[d];
    if (bin >= span.extent) bin -= span.extent;
    if (d == DIMENSIONS - 1) cursor->run = min(span.count - cursor->steps[d], span.extent - bin);
    key += bin * stride;
    stride *= span.extent;
  }
  cursor->cells_left -= cursor->run;
  return key;
}

// The periods to add to the coordinate on this axis of the items that the cursor gave last.
INLINE int lib_shift(const lib_cursor_t* cursor, uint axis) {
  const span_t span = cursor->spans[axis];
  return span.lap + (span.first + cursor->steps[axis] >= span.extent);
}

// Only the items after this position, so that each pair is met once.
INLINE lib_cursor_t lib_half_shell(lib_cursor_t cursor, lib_offset_t position) {
  cursor.least_position = position + 1;
  return cursor;
}

#include "library/spans.cl"  // for each axis

typedef bound_t lib_axes_t;

#define DECLARE_SAMPLE(field, channel) , OF(field, axis_sample_t) field
#define DECLARE_WINDOW(field, channel) \
  , OF(field, axis_sample_t) field##_low, OF(field, axis_sample_t) field##_high
#define PASS_SAMPLE(field, channel) field,
#define ADD_SPAN(span) cursor.cells_left *= (cursor.spans[d++] = span).count;
#define ADD_AROUND(field, channel) ADD_SPAN(OF(field, axis_around)(axes, field, reach))
#define ADD_BETWEEN(field, channel) \
  ADD_SPAN(OF(field, axis_between)(axes, field##_low, field##_high))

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
  lib_cursor_t cursor = {.first_key = lib_key(axes, histogram, 0), .cells_left = 1};
  uint d = 0;
  FOR_EACH_AXIS(ADD_AROUND)
  return cursor;
}

INLINE lib_cursor_t lib_window(const lib_axes_t* axes,
                               uint histogram FOR_EACH_AXIS(DECLARE_WINDOW)) {
  lib_cursor_t cursor = {.first_key = lib_key(axes, histogram, 0), .cells_left = 1};
  uint d = 0;
  FOR_EACH_AXIS(ADD_BETWEEN)
  return cursor;
}
