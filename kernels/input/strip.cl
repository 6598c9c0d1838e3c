// A core works through its items in strips, which never cross from one row to the next.
// Needs: FOR_EACH_PREFETCH.

// Short enough for a core to load the next strip while it counts this one.
#define STRIP 64

typedef struct {
  ulong first, row;
  uint length;
} strip_t;

INLINE strip_t strip_at(const bound_t* bound, ulong first, ulong end) {
  const ulong row = row_of(bound, first);
  const strip_t strip = {first, row, min(end_of_row(bound, row, end) - first, (ulong)STRIP)};
  return strip;
}

// Counters that miss the first cache crowd out the processor's own reading ahead.
#define PREFETCH_STREAM(stream, column, item_bytes)                                                \
  for (uint k = 0; k < STRIP * item_bytes; k += 64) {                                              \
    PREFETCH(                                                                                      \
        (__global const uchar*)stream##_address(bound, strip.first, strip.row, column) + 2048 + k, \
        false);                                                                                    \
  }

INLINE void prefetch_strip(const bound_t* bound, strip_t strip) {
  FOR_EACH_PREFETCH(PREFETCH_STREAM)
}

#define ITEM_OF_STRIP(strip, j) load_item(INPUT(bound), (strip).first + (j), (strip).row)
