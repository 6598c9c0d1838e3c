// A number that never falls as the sample rises, for keys from axis_lowest to axis_highest.
// The host runs the same arithmetic (axis/guess.hpp), so nothing here may be fused or reordered.

INLINE int axis_guess(const bound_t* bound, axis_sample_t x, axis_key_t key) {
#if AXIS_GUESSES_BY_VALUE
  // Should a compiler fuse all the same, the sample's last multiplication is rounded here.
  if (AXIS_SAMPLES_ARE_COMPUTED) x += 0;
  return (int)((x - bound->axis_origin) * bound->axis_scale);
#else
  return (int)((float)(int)((key - bound->axis_lowest) >> bound->axis_shift) * bound->axis_scale);
#endif
}
