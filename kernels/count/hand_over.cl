// Lets a count do without a launch that clears its result. The groups add to a ledger, which is
// zero between calls; whichever finishes last moves it to the result, and leaves it zero again.
// Needs: device_fence(). The ledger is the number of groups that are done, a status, and the
// counts.

#define LEDGER_STATUS 1
#define LEDGER_COUNTS 2

// The whole group calls it. A call that adds to its result has no ledger.
INLINE void hand_over(__global uint* ledger, __global uint* result, uint words,
                      __global uint* status, __local uint* is_last) {
  const uint me = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (me == 0 && ledger) {
    device_fence();
    *is_last = atomic_inc(ledger) == get_num_groups(0) - 1;
    device_fence();
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (uint k = me; ledger && *is_last && k < LEDGER_COUNTS + words; k += WORK_GROUP_SIZE) {
    const uint word = atomic_xchg(ledger + k, 0);
    if (k >= LEDGER_COUNTS) result[k - LEDGER_COUNTS] = word;
    if (k == LEDGER_STATUS && status) *status = word;
  }
}
