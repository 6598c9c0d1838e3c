// An inclusive scan of one value per work-item, in order.
// Needs: scan_t, combine(); 2 * WORK_GROUP_SIZE values of local memory.

// Returns the results, which all may read until a barrier that must come before the next call.
INLINE __local const scan_t* scan_across_work_group(const bound_t* bound, scan_t value,
                                                    __local scan_t* space) {
  const uint me = LOCAL_ID;
  uint side = 0;
  space[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL
  for (uint distance = 1; distance < WORK_GROUP_SIZE; distance *= 2) {
    if (me >= distance) value = combine(bound, space[side + me - distance], value);
    side = WORK_GROUP_SIZE - side;
    space[side + me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return space + side;
}
