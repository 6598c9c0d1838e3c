// Equal bins. The guess is the bin in fixed point, and the host has measured how far off it can
// be, so the two candidates differ only for a sample that is very near an edge.

INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  // Unsigned, as outside the axis the guess is arbitrary and adding to it might overflow.
  const uint guess = axis_guess(bound, x, key), low = guess + bound->axis_low_bias;
  const int fraction = (1 << bound->axis_fraction_bits) - 1;
  const int bin = (int)low >> bound->axis_fraction_bits, last_bin = bound->axis_last_bin;
  const candidates_t bins = {
      AXIS_HAS_NAN || bin < last_bin ? bin : last_bin,
      (int)(guess + bound->axis_high_bias) >> bound->axis_fraction_bits,
      (int)(low & fraction) > fraction - (bound->axis_high_bias - bound->axis_low_bias)};
  return bins;
}
