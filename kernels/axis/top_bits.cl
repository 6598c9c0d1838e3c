// The leading bits of an integer's significant ones.

INLINE int axis_bin(const bound_t* bound, axis_sample_t x) {
  return (uint)((axis_bits_t)x >> bound->axis_shift) & bound->axis_mask;
}
