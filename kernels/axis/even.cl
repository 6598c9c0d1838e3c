// Equal bins. The guess is the bin in fixed point, and the host has measured how far off it can
// be, so the two candidates differ only for a sample that is very near an edge.

INLINE candidates_t axis_candidates(const bound_t* bound, sample_t x, axis_key_t key,
                                    bool is_inside) {
  // Outside the axis the guess might not fit an int.
#if AXIS_GUESSES_BY_VALUE
  const int guess = axis_guess(bound, is_inside ? x : bound->axis_origin, key);
#else
  const int guess = axis_guess(bound, x, is_inside ? key : bound->axis_lowest);
#endif
  const candidates_t bins = {(guess + bound->axis_low_bias) >> bound->axis_fraction_bits,
                             (guess + bound->axis_high_bias) >> bound->axis_fraction_bits};
  return bins;
}
