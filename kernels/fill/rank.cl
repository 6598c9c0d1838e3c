// Stable ranking within a team: in each round every lane brings one digit, and learns how many of
// that digit the team has had in earlier rounds and in lower lanes.
// Needs: the team's RADIX counts and, without votes, RADIX masks, all zero at the start.

#define TEAMS (WORK_GROUP_SIZE / TEAM_SIZE)

INLINE uint rank_in_team(uint digit, bool is_kept, __local uint* counts, __local uint* masks) {
  const uint my_bit = 1u << get_local_id(0) % TEAM_SIZE;
#if HAS_TEAM_VOTES
  uint peers = team_lanes_agreeing(is_kept);
  UNROLL
  for (uint bit = 0; bit < DIGIT_BITS; ++bit) peers &= team_lanes_agreeing(digit & 1u << bit);
  team_barrier();
#else
  // By xor, this round's marks and the last round's wiping may land in either order.
  if (is_kept) atomic_xor(masks + digit, my_bit);
  team_barrier();
  const uint peers = is_kept ? masks[digit] : 0;
#endif
  const uint rank = (is_kept ? counts[digit] : 0) + popcount(peers & (my_bit - 1));
  team_barrier();

  const bool is_last_peer = (peers ^ my_bit) < my_bit;
  if (is_kept && is_last_peer) {
    counts[digit] = rank + 1;
    if (!HAS_TEAM_VOTES) atomic_xor(masks + digit, peers);
  }
  return rank;
}
