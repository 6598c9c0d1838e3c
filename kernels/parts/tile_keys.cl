// Deals a tile of items out to a work-group. A tile may be of any length up to TILE: it takes as
// many rounds as it needs, and each work-item has one item in each round. A team's items are
// consecutive, so teams, rounds and lanes are all in item order.

#include "parts/item_keys.cl"

// parameter ITEMS_PER_WORK_ITEM

#define TILE (WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM)
#define ROUNDS(length) (((length) + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE)

// Rounds are skipped in threes. With no branch between them, those wait for memory together.
#define FOR_EACH_ROUND(j, length)                             \
  UNROLL_UNLESS_POCL                                          \
  for (uint trio = 0; trio < ITEMS_PER_WORK_ITEM; trio += 3)  \
    if (trio * WORK_GROUP_SIZE < (length)) UNROLL_UNLESS_POCL \
  for (uint j = trio; j < trio + 3 && j < ITEMS_PER_WORK_ITEM; ++j)

// Where this work-item's item of a round is in the tile.
INLINE uint position_of(uint round, uint length) {
  const uint me = get_local_id(0);
  return (me / TEAM_SIZE * ROUNDS(length) + round) * TEAM_SIZE + me % TEAM_SIZE;
}

INLINE bool has_item(uint round, uint length) {
  const uint me = get_local_id(0);
  return position_of(round, length) <
         min((me / TEAM_SIZE + 1) * ROUNDS(length) * TEAM_SIZE, length);
}

// Makes slots run on from the span's first segment, and drops items outside it.
INLINE void add_segments(const bound_t* bound, span_t span, uint first, uint length, uint* keys) {
  const uint begin = segment_start(bound, span.first), end = segment_start(bound, span.end);
  FOR_EACH_ROUND(j, length) {
    if (first + position_of(j, length) - begin >= end - begin) keys[j] = NO_SLOT;
  }
  FOR_EACH_ROUND(j, span.end - span.first > 1 ? length : 0) {
    if (keys[j] == NO_SLOT) continue;
    const uint segment = segment_of(bound, first + position_of(j, length), span.first, span.end);
    keys[j] += (segment - span.first) * bound->axes_slots;
  }
}

// The keys of the items from `first` on, and NO_SLOT beyond them.
INLINE void load_keys(INPUT_PARAMETERS, span_t span, uint first, uint length, uint* keys) {
  item_t items[ITEMS_PER_WORK_ITEM];
  FOR_EACH_ROUND(j, TILE) keys[j] = NO_SLOT;
  FOR_EACH_ROUND(j, length) {
    items[j] = item_at(bound, first + min(position_of(j, length), length - 1));
  }
  uint unsure = 0;
  FOR_EACH_ROUND(j, length) {
    const uint slot = item_quick_slot(bound, items[j]);
    keys[j] = has_item(j, length) ? slot : NO_SLOT;
    unsure |= keys[j] == UNSURE_SLOT ? 1u << j : 0;
  }
  while (unsure != 0) {
    const uint round = 31 - clz(unsure);
    const uint slot = item_slot(bound, item_at(bound, first + position_of(round, length)), 0);
    FOR_EACH_ROUND(j, TILE) keys[j] = j == round ? slot : keys[j];
    unsure ^= 1u << round;
  }
  if (HAS_SEGMENTS) add_segments(bound, span, first, length, keys);
  REJOIN();
}
