// A core works through its items in strips, which never cross from one row to the next.

#include "parts/items.cl"

// parameter FOR_EACH_PREFETCH(X)  X(a packed array's address function, column, item bytes)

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

// Counters that miss the first cache, or a long chain of results, hold up the processor's own
// reading ahead. This asks for a later strip than the one that starts at `first`.
#define PREFETCH_AHEAD(first, item_bytes, writes)                \
  for (uint k = 0; k < STRIP * item_bytes; k += 64) {            \
    PREFETCH((__global const uchar*)(first) + 2048 + k, writes); \
  }

#define PREFETCH_STREAM(address, column, item_bytes) \
  PREFETCH_AHEAD(address(bound, strip.first, strip.row, column), item_bytes, false)

INLINE void prefetch_strip(const bound_t* bound, strip_t strip) {
  FOR_EACH_PREFETCH(PREFETCH_STREAM)
}

#define ITEM_OF_STRIP(strip, j) load_item(INPUT(bound), (strip).first + (j), (strip).row)
