// An inclusive scan of one value for each work-item, in order. Whoever includes this has defined
// the values' type scan_t, combine(bound, a, b), and SCANS_INTEGERS if that is their sum.

#include "parts/basics.cl"

// Returns the results, which all may read until a barrier that must come before the next call.
// `space` has two values for each work-item.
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

#if SCANS_INTEGERS
// The sum of the integers of the work-items before this one, and of all. `space` has SUM_SPACE
// values, and a barrier must come before the next call.
#define SUM_SPACE (HAS_TEAM_VOTES ? TEAMS : 2 * WORK_GROUP_SIZE)

INLINE scan_t sum_before(const bound_t* bound, scan_t value, __local scan_t* space, scan_t* total) {
  const uint me = get_local_id(0);
#if HAS_TEAM_VOTES
  scan_t sum = value;
  UNROLL
  for (uint distance = 1; distance < TEAM_SIZE; distance *= 2) {
    ulong below = team_word_below(sum, distance);
    if (sizeof(scan_t) == 8) below |= (ulong)team_word_below((ulong)sum >> 32, distance) << 32;
    if (me % TEAM_SIZE >= distance) sum += below;
  }
  if (me % TEAM_SIZE == TEAM_SIZE - 1) space[me / TEAM_SIZE] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  *total = 0;
  UNROLL
  for (uint team = 0; team < TEAMS; ++team) {
    if (team < me / TEAM_SIZE) sum += space[team];
    *total += space[team];
  }
  return sum - value;
#else
  __local const scan_t* const sums = scan_across_work_group(bound, value, space);
  *total = sums[WORK_GROUP_SIZE - 1];
  return sums[me] - value;
#endif
}
#endif
