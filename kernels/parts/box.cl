// An item that is a box: a run of bins on each axis. Its high ends are the fields x0_high,
// x1_high...

#define IS_PER_CORE 0

#include "parts/clear.cl"
#include "parts/item_keys.cl"  // with_segment()
#include "parts/offsets_check.cl"

// parameter DIMENSIONS
// parameter IS_HALF_OPEN

// `bins` slots from `first` on, which go round past the last of `extent`.
typedef struct {
  uint first, bins, extent;
} side_t;

#include "parts/axis_side.cl"  // for each axis

typedef struct {
  side_t sides[DIMENSIONS];
  // Where its segment starts in the result, and how many bins it is in.
  uint first_cell, cells;
} box_t;

#define ADD_SIDE(field, channel)                                                \
  box.sides[d] = OF(field, axis_side)(bound, item.field, item.OF(field, high)); \
  box.cells *= box.sides[d++].bins;

// Item `i` must be in one of the segments of `span`.
INLINE box_t box_of(INPUT_PARAMETERS, span_t span, ulong i) {
  const item_t item = item_at(bound, i);
  box_t box;
  box.first_cell = with_segment(bound, span, 0, i);
  box.cells = meets_conditions(bound, item) && bound->axes_are_in_reach;
  uint d = 0;
  FOR_EACH_AXIS(ADD_SIDE)
  return box;
}
