// An inclusive scan of one value for each work-item, in order. Whoever includes this has defined
// the values' type scan_t, combine(bound, a, b), and SCANS_INTEGERS if that is their sum.

#include "parts/basics.cl"

// Returns the results, which all may read until a barrier that must come before the next call.
// `space` has two values for each work-item.
INLINE __local const scan_t* scan_in_local_memory(const bound_t* bound, scan_t value,
                                                  __local scan_t* space) {
  const uint me = LOCAL_ID;
  uint side = 0;
  space[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL_UNLESS_POCL
  for (uint distance = 1; distance < WORK_GROUP_SIZE; distance *= 2) {
    if (me >= distance) value = combine(bound, space[side + me - distance], value);
    side = WORK_GROUP_SIZE - side;
    space[side + me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return space + side;
}

#if SCANS_INTEGERS
#include "parts/teams.cl"

// The sum of the integers of the work-items before this one, and of all. `space` has SUM_SPACE
// values, and a barrier must come before the next call.
#define SUM_SPACE (HAS_SUB_GROUPS ? TEAMS : 2 * WORK_GROUP_SIZE)

INLINE scan_t sum_before(const bound_t* bound, scan_t value, __local scan_t* space, scan_t* total) {
  const uint me = get_local_id(0);
#if HAS_SUB_GROUPS
  scan_t sum = sum_through_lane(value, sizeof(scan_t) == 8);
  if (me % TEAM_SIZE == TEAM_SIZE - 1) space[me / TEAM_SIZE] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  *total = 0;
  UNROLL_TEAMS
  for (uint team = 0; team < TEAMS; ++team) {
    if (team < me / TEAM_SIZE) sum += space[team];
    *total += space[team];
  }
  return sum - value;
#else
  __local const scan_t* const sums = scan_in_local_memory(bound, value, space);
  *total = sums[WORK_GROUP_SIZE - 1];
  return sums[me] - value;
#endif
}
#endif

// As scan_in_local_memory(), with two barriers where sub-groups can do the rest.
INLINE __local const scan_t* scan_across_work_group(const bound_t* bound, scan_t value,
                                                    __local scan_t* space) {
#if SCANS_INTEGERS && HAS_SUB_GROUPS
  scan_t total;
  space[LOCAL_ID] = sum_before(bound, value, space + WORK_GROUP_SIZE, &total) + value;
  barrier(CLK_LOCAL_MEM_FENCE);
  return space;
#else
  return scan_in_local_memory(bound, value, space);
#endif
}
