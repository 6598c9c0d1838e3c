// Listed edges. The guess names a cell of a fine grid, which holds the bin at the cell's start and
// that bin's last key, so one load settles a cell with one edge. The sign marks a cell with more.

#define AXIS_CELL_WORDS (sizeof(axis_key_t) / 4)

INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  const axis_key_t nearest = min(max(key, bound->axis_lowest), bound->axis_highest);
#if AXIS_GUESSES_BY_VALUE && KEEPS_DENORMALS
  x = fmin(fmax(x, axis_value(bound->axis_lowest)), axis_value(bound->axis_highest));
#elif AXIS_GUESSES_BY_VALUE
  x = axis_value(nearest);
#endif
  __global const ulong* const cell =
      bound->axis_grid + (uint)(axis_guess(bound, x, nearest) + bound->axis_bias) * AXIS_CELL_WORDS;
  const ulong word = cell[0];
  const axis_key_t last_key = AXIS_CELL_WORDS == 1 ? word >> 32 : cell[1];
  const candidates_t bins = {((int)word & INT_MAX) + (key > last_key),
                             (int)cell[AXIS_CELL_WORDS] & INT_MAX, (int)word < 0};
  return bins;
}
