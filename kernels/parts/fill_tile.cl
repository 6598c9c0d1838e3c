// Sorts a tile of items by digit, in a tile_t of local memory. fill_local_bytes() in
// detail/tuning/fill_defaults.hpp counts its size.

#include "parts/fill_pass.cl"

// parameter ITEMS_PER_WORK_ITEM
// parameter HAS_RECORDS
// parameter KEY_BITS
// parameter stored_key_t

typedef uint scan_t;
#define combine(bound, a, b) ((a) + (b))
#define SCANS_INTEGERS 1
#include "parts/group_scan.cl"  // sum_before()

typedef uint team_count_t;
#include "parts/ranking.cl"  // rank_in_team()

#define TILE (WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM)
#define DIGITS_PER_WORK_ITEM ((RADIX + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE)

// Cargo that fits a word is sorted with its key. Otherwise the item's position in the tile is, and
// the cargo and any records are fetched afterwards; a short key shares its word with that position.
#define SORTS_CARGO (!IS_FIRST_PASS && !KEYS_RIDE && !HAS_RECORDS)
#define SHARES_WORD (!SORTS_CARGO && KEY_BITS <= 16)

#if SORTS_CARGO
typedef stored_key_t extra_t;
#else
typedef ushort extra_t;
#endif

typedef struct {
  // From an item's place in the sorted tile to its place in the output.
  place_t displacements[RADIX];
  // Each team's count of each digit, and later where those items start in the sorted tile.
  uint teams[TEAMS * RADIX];
  uint sum_space[SUM_SPACE];
  // Without sub-groups, the ranking's masks are here first.
  uint words[HAS_SUB_GROUPS || TILE > TEAMS* RADIX ? TILE : TEAMS* RADIX];
  extra_t extras[SHARES_WORD ? 1 : TILE];
} tile_t;

// `value` is the cargo or the position.
INLINE void put_sorted(__local tile_t* tile, uint place, uint key, uint value) {
  tile->words[place] = SORTS_CARGO ? value : SHARES_WORD ? (key << 16) + value : key;
  if (!SHARES_WORD) tile->extras[place] = SORTS_CARGO ? key : value;
}

INLINE uint sorted_key(__local const tile_t* tile, uint place) {
  return SORTS_CARGO ? tile->extras[place] : tile->words[place] >> (SHARES_WORD ? 16 : 0);
}

INLINE uint sorted_value(__local const tile_t* tile, uint place) {
  return SORTS_CARGO   ? tile->words[place]
         : SHARES_WORD ? tile->words[place] & 0xffff
                       : tile->extras[place];
}

// Turns the teams' counts into starts and moves the cursors on. Returns the number of items kept.
INLINE uint lay_out_tile(const bound_t* bound, __local tile_t* tile, place_t* cursors) {
  const uint first_digit = get_local_id(0) * DIGITS_PER_WORK_ITEM;
  uint mine = 0, kept;
  UNROLL
  for (uint k = 0; k < DIGITS_PER_WORK_ITEM; ++k) {
    if (first_digit + k >= RADIX) continue;
    for (uint team = 0; team < TEAMS; ++team) mine += tile->teams[team * RADIX + first_digit + k];
  }
  uint start = sum_before(bound, mine, tile->sum_space, &kept);
  UNROLL
  for (uint k = 0; k < DIGITS_PER_WORK_ITEM; ++k) {
    const uint digit = first_digit + k;
    if (digit >= RADIX) continue;
    const place_t displacement = cursors[k] - start;
    for (uint team = 0; team < TEAMS; ++team) {
      const uint count = tile->teams[team * RADIX + digit];
      tile->teams[team * RADIX + digit] = start;
      start += count;
    }
    tile->displacements[digit] = displacement;
    cursors[k] = displacement + start;
  }
  return kept;
}
