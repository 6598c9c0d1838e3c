// Stable ranking within a team: in each round every lane brings one digit, and
// learns how many of that digit the team has had in earlier rounds and in lower lanes. Whoever
// includes this has defined team_count_t.

#include "parts/teams.cl"

// parameter DIGIT_BITS

// The team's counts and, without sub-groups, its masks are all zero at the start.
INLINE uint rank_in_team(uint digit, bool is_kept, __local team_count_t* counts,
                         __local uint* masks) {
  const uint lane = get_local_id(0) % TEAM_SIZE;
  const lanes_t my_bit = (lanes_t)1 << lane;
#if HAS_SUB_GROUPS
  const lanes_t peers = lanes_with_key(digit, DIGIT_BITS, is_kept);
  team_barrier();
#else
  // By xor, this round's marks and the last round's wiping may land in either order.
  if (is_kept) atomic_xor(masks + digit, my_bit);
  team_barrier();
  const lanes_t peers = masks[digit];
#endif
  const uint rank = counts[digit] + (uint)popcount(peers & (my_bit - 1));
  team_barrier();

  const bool is_last_peer = peers >> lane == 1;
  if (is_last_peer) {
    counts[digit] = rank + 1;
    if (!HAS_SUB_GROUPS) atomic_xor(masks + digit, peers);
  }
  return rank;
}
