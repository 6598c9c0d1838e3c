// The user's work-groups may have any size and shape. Their work-items are numbered along x first.
// In the files of library/, names that start with lib_ are public, under the user's own prefix.

#include "parts/basics.cl"

INLINE uint linear_local_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

INLINE uint linear_local_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// Shared code then has loops whose length is not known, and asking to unroll those is a warning.
#undef LOCAL_ID
#undef WORK_GROUP_SIZE
#undef UNROLL
#define UNROLL
#define LOCAL_ID linear_local_id()
#define WORK_GROUP_SIZE linear_local_size()
#define ALL_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define FOR_MY_SHARE(k, count) for (uint k = LOCAL_ID; k < (count); k += WORK_GROUP_SIZE)

// parameter scan_t
// parameter combine(bound, a, b)  Their sum.
#define SCANS_INTEGERS 0
#include "parts/group_scan.cl"

// The sum of the values of the work-items before this one, and of all. The whole group calls it.
// `space` has two values for each work-item.
INLINE scan_t lib_scan(__local scan_t* space, scan_t value, scan_t* total) {
  __local const scan_t* const sums = scan_across_work_group(0, value, space);
  const scan_t before = LOCAL_ID == 0 ? 0 : sums[LOCAL_ID - 1];
  *total = sums[WORK_GROUP_SIZE - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  return before;
}
