// Stable ranking within a team: in each round every lane brings one digit, and learns how many of
// that digit the team has had in earlier rounds and in lower lanes.
// Needs: the team's RADIX counts and, without votes, RADIX masks, all zero at the start.

INLINE uint rank_in_team(uint digit, bool is_kept, __local uint* counts, __local uint* masks) {
  const uint lane = get_local_id(0) % TEAM_SIZE, my_bit = 1u << lane;
#if HAS_TEAM_VOTES
  uint peers = team_lanes_where(is_kept);
  UNROLL
  for (uint bit = 0; bit < DIGIT_BITS; ++bit) peers &= team_lanes_agreeing(digit & 1u << bit);
  team_barrier();
#else
  // By xor, this round's marks and the last round's wiping may land in either order.
  if (is_kept) atomic_xor(masks + digit, my_bit);
  team_barrier();
  const uint peers = masks[digit];
#endif
  const uint rank = counts[digit] + popcount(peers & (my_bit - 1));
  team_barrier();

  const bool is_last_peer = peers >> lane == 1;
  if (is_last_peer) {
    counts[digit] = rank + 1;
    if (!HAS_TEAM_VOTES) atomic_xor(masks + digit, peers);
  }
  return rank;
}
