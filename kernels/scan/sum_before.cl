// The sum of the integers of the work-items before this one, and of all. A barrier must come before
// the next call.
// Needs: scan_t, scan_across_work_group(); SUM_SPACE values of local memory.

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
