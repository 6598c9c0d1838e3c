// Listed edges. The guess names a cell of a fine grid, which holds the bin at the cell's start.

INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  key = min(max(key, bound->axis_lowest), bound->axis_highest);
#if AXIS_GUESSES_BY_VALUE
  x = axis_value(key);
#endif
  const int cell = axis_guess(bound, x, key) + bound->axis_bias;
  const candidates_t bins = {bound->axis_grid[cell], bound->axis_grid[cell + 1]};
  return bins;
}
