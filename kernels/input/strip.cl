// A core works through its items in strips, which never cross from one row to the next.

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

#define ITEM_OF_STRIP(strip, j) load_item(INPUT(bound), (strip).first + (j), (strip).row)
