// A cursor visits the items of a box of cells: a run of bins on each axis.

// `count` bins from `first` on, of `extent`, going round past the last.
typedef struct {
  uint first, count, extent;
} span_t;

typedef struct {
  span_t spans[DIMENSIONS];
  uint first_key, cell, cells;
  lib_offset_t position, end;
} lib_cursor_t;

INLINE uint next_key(lib_cursor_t* cursor) {
  uint rest = cursor->cell++, key = cursor->first_key, step = 1;
#pragma unroll
  for (int d = DIMENSIONS - 1; d >= 0; --d) {
    const span_t span = cursor->spans[d];
    const uint bin = span.first + rest % span.count;
    key += (bin < span.extent ? bin : bin - span.extent) * step;
    step *= span.extent;
    rest /= span.count;
  }
  return key;
}
