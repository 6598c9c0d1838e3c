// Integers with a bin each: no guess and no table.

INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  // On a closed axis the last two keys share a bin.
  const int bin =
      min((uint)(key - bound->axis_first_key) + bound->axis_first_bin, bound->axis_last_bin);
  const candidates_t bins = {bin, bin, false};
  return bins;
}
