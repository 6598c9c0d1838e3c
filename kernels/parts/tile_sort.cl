// Ranks a tile of items by a digit, in local memory. On tiles this short, every instruction that a
// work-item runs adds to the time of the call, so most loops are not unrolled.

#include "parts/placing.cl"
#include "parts/tile_keys.cl"

// parameter IS_STABLE  Items of one digit keep their order.
// parameter SORT_WORDS  Enough for a tile, a window's counts, and the teams' masks.

typedef uint scan_t;
#define combine(bound, a, b) ((a) + (b))
#define SCANS_INTEGERS 1
#include "parts/group_scan.cl"  // sum_before()

typedef ushort team_count_t;
#include "parts/ranking.cl"  // rank_in_team()

#define RADIX (1 << DIGIT_BITS)
#define FOR_MY_SHARE(k, end) \
  NO_UNROLL for (uint k = get_local_id(0); k < (end); k += WORK_GROUP_SIZE)

typedef struct {
  uint words[SORT_WORDS];
  uint sum_space[SUM_SPACE];
  // Each team's count of each digit, and later where those items start.
  team_count_t teams[IS_STABLE ? TEAMS * RADIX : 1];
} sorter_t;

// An inclusive sum in place, with a barrier at both ends.
INLINE void scan_counts(const bound_t* bound, __local uint* counts, uint size,
                        __local uint* sum_space) {
  // An odd share avoids bank conflicts.
  const uint share = ROUNDS(size) | 1, first = get_local_id(0) * share;
  const uint end = min(first + share, size);
  uint sum = 0, total;
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL
  for (uint k = first; k < end; ++k) sum += counts[k];
  REJOIN();
  sum = sum_before(bound, sum, sum_space, &total);
  NO_UNROLL
  for (uint k = first; k < end; ++k) counts[k] = sum += counts[k];
  barrier(CLK_LOCAL_MEM_FENCE);
}

typedef struct {
  uint kept;
  // Of the digit that has this work-item's number.
  uint my_start;
} ranking_t;

// For a while, an item's rank among those of its digit is kept above that digit.
#define RANK_SHIFT 16

// Turns each digit into its item's place in the sorted tile, in any order within a digit, and
// leaves NO_SLOT as it is. `starts` are all zero at first. Returns the highest rank that it gave.
INLINE uint rank_in_any_order(const bound_t* bound, __local sorter_t* sorter, __local uint* starts,
                              uint* digits, uint radix, uint length) {
  uint highest = 0;
  FOR_EACH_ROUND(j, length) {
    if (digits[j] == NO_SLOT) continue;
    const uint rank = atomic_inc(starts + digits[j] + 1);
    highest = max(highest, rank);
    digits[j] |= rank << RANK_SHIFT;
  }
  scan_counts(bound, starts, radix + 1, sorter->sum_space);
  FOR_EACH_ROUND(j, length) {
    const bool is_kept = digits[j] != NO_SLOT;
    const uint start = starts[is_kept ? digits[j] % (1 << RANK_SHIFT) : 0];
    digits[j] = is_kept ? start + (digits[j] >> RANK_SHIFT) : NO_SLOT;
  }
  return highest;
}

// The same in the plan's order, for digits of so many bits; those of all further rounds are
// NO_SLOT. It spoils the sorter's words, which may be written as soon as it returns.
INLINE ranking_t rank_tile(const bound_t* bound, __local sorter_t* sorter, uint* digits, uint bits,
                           uint length) {
  const uint me = get_local_id(0), radix = 1u << bits;
  ranking_t ranking;
  barrier(CLK_LOCAL_MEM_FENCE);
#if IS_STABLE
  __local team_count_t* const starts = sorter->teams + me / TEAM_SIZE * RADIX;
  __local uint* const masks = sorter->words + me / TEAM_SIZE * RADIX;
  UNROLL_UNLESS_POCL
  for (uint k = 0; k < RADIX; k += TEAM_SIZE) {
    const uint digit = (k + me % TEAM_SIZE) % RADIX;
    if (RADIX < TEAM_SIZE && me % TEAM_SIZE >= RADIX) continue;
    starts[digit] = 0;
    if (!HAS_SUB_GROUPS) masks[digit] = 0;
  }
  team_barrier();
  FOR_EACH_ROUND(j, IS_NEEDED(length == TILE) ? TILE : length) {
    const bool is_kept = digits[j] != NO_SLOT;
    const uint rank = rank_in_team(digits[j] % RADIX, is_kept, starts, masks);
    digits[j] |= is_kept ? rank << RANK_SHIFT : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  uint before[TEAMS], mine = 0;
  UNROLL_UNLESS_POCL
  for (uint team = 0; team < TEAMS && me < radix; ++team) {
    before[team] = mine;
    mine += sorter->teams[team * RADIX + me];
  }
  ranking.my_start = sum_before(bound, mine, sorter->sum_space, &ranking.kept);
  UNROLL_UNLESS_POCL
  for (uint team = 0; team < TEAMS && me < radix; ++team)
    sorter->teams[team * RADIX + me] = ranking.my_start + before[team];
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ROUND(j, length) {
    const uint place = starts[digits[j] % RADIX] + (digits[j] >> RANK_SHIFT);
    digits[j] = digits[j] != NO_SLOT ? place : NO_SLOT;
  }
#else
  FOR_MY_SHARE(digit, radix + 1) sorter->words[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  rank_in_any_order(bound, sorter, sorter->words, digits, radix, length);
  ranking.kept = sorter->words[radix];
  ranking.my_start = sorter->words[min(me, radix)];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return ranking;
}

// Puts each word in its place, for all to read.
INLINE void store_ranked(__local sorter_t* sorter, const uint* words, const uint* places,
                         uint length) {
  FOR_EACH_ROUND(j, length) {
    if (places[j] != NO_SLOT) sorter->words[places[j]] = words[j];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Enough for the numbers below `count`.
INLINE uint bits_for(uint count) { return 32 - clz(count - 1); }
