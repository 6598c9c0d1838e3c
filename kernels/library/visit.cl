// Reads a container whose keys are bins.
// Needs: library/container.cl, library/bins.cl.

// Gives the next item, or returns false after the last.
INLINE bool space_next(space_t c, lib_cursor_t* cursor, lib_item_t* item) {
  while (cursor->position == cursor->end) {
    if (cursor->cell == cursor->cells) return false;
    const uint key = next_key(cursor);
    cursor->position = space_begin(c, key);
    cursor->end = space_end(c, key);
  }
  *item = c.items[cursor->position++];
  return true;
}

INLINE lib_offset_t space_histogram_begin(space_t c, const lib_axes_t* axes, uint histogram) {
  return space_begin(c, lib_key(axes, histogram, 0));
}

INLINE lib_offset_t space_histogram_end(space_t c, const lib_axes_t* axes, uint histogram) {
  return space_histogram_begin(c, axes, histogram + 1);
}

INLINE lib_offset_t space_histogram_size(space_t c, const lib_axes_t* axes, uint histogram) {
  return space_histogram_end(c, axes, histogram) - space_histogram_begin(c, axes, histogram);
}
