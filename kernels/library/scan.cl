// The sum of the values of the work-items before this one, and of all. The whole group calls it.
// Needs: scan_across_work_group(); two values of `space` for each work-item.

INLINE scan_t lib_scan(__local scan_t* space, scan_t value, scan_t* total) {
  __local const scan_t* const sums = scan_across_work_group(0, value, space);
  const scan_t before = LOCAL_ID == 0 ? 0 : sums[LOCAL_ID - 1];
  *total = sums[WORK_GROUP_SIZE - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  return before;
}
