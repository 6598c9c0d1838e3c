// Moves a chunk's items to their places, a tile at a time: rank each item among those of its digit,
// sort the tile in local memory, and write it out in runs.
// Needs: grouped_slot(), rank_in_team(), scan_across_work_group(); a fill_memory_t of local memory.
// A team owns consecutive items of the tile, so teams, rounds and lanes are all in item order.

#define DIGITS_PER_WORK_ITEM ((RADIX + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE)
#define FOR_EACH_ITEM(j) \
  UNROLL                 \
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j)
#define NOT_KEPT 0xffffffffu

typedef struct {
  // From an item's place in the sorted tile to its place in the output.
  place_t displacements[RADIX];
  // Each team's count of each digit, and later where those items start in the sorted tile.
  uint teams[TEAMS * RADIX];
  // The ranking's masks, and later the sorted tile.
  uint sorted[TILE > TEAMS* RADIX ? TILE : TEAMS* RADIX];
  uint scan_space[2 * WORK_GROUP_SIZE];
} fill_memory_t;

// Turns the teams' counts into starts and moves the cursors on. Returns the number of items kept.
INLINE uint lay_out_tile(const bound_t* bound, __local fill_memory_t* memory, place_t* cursors) {
  const uint first_digit = get_local_id(0) * DIGITS_PER_WORK_ITEM;
  const uint end_digit = min(first_digit + DIGITS_PER_WORK_ITEM, (uint)RADIX);
  uint mine = 0;
  for (uint digit = first_digit; digit < end_digit; ++digit) {
    for (uint team = 0; team < TEAMS; ++team) mine += memory->teams[team * RADIX + digit];
  }
  __local const uint* const ends = scan_across_work_group(bound, mine, memory->scan_space);

  uint start = ends[get_local_id(0)] - mine;
  for (uint k = 0; k < DIGITS_PER_WORK_ITEM; ++k) {
    const uint digit = first_digit + k;
    if (digit >= RADIX) break;
    const place_t displacement = cursors[k] - start;
    for (uint team = 0; team < TEAMS; ++team) {
      const uint count = memory->teams[team * RADIX + digit];
      memory->teams[team * RADIX + digit] = start;
      start += count;
    }
    memory->displacements[digit] = displacement;
    cursors[k] = displacement + start;
  }
  return ends[WORK_GROUP_SIZE - 1];
}

__kernel WORK_GROUP void fill(FILL_PARAMETERS) {
  __local fill_memory_t memory;
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = CHUNK_OF_PASS(&bound, TILE);
  const span_t span = segments_in(&bound, chunk);
  const uint me = get_local_id(0);
  const uint my_team = me / TEAM_SIZE * RADIX;
  const uint my_first = me / TEAM_SIZE * TEAM_SIZE * ITEMS_PER_WORK_ITEM + me % TEAM_SIZE;
  const outputs_t outputs = FILL_OUTPUTS;

  WRITE_OFFSETS(&bound)
  place_t cursors[DIGITS_PER_WORK_ITEM];
  for (uint k = 0; k < DIGITS_PER_WORK_ITEM; ++k) {
    const uint digit = me * DIGITS_PER_WORK_ITEM + k;
    cursors[k] = digit < digits ? table[table_offset + table_entry(digit)] : 0;
  }

  for (ulong tile = chunk.begin; tile < chunk.end; tile += TILE) {
    const int remaining = (int)min(chunk.end - tile, (ulong)TILE) - (int)my_first;
    item_t loaded[ITEMS_PER_WORK_ITEM];
    FOR_EACH_ITEM(j) {
      const ulong i = tile + my_first + j * TEAM_SIZE;
      const item_t none = {0};
      loaded[j] = none;
      if ((int)(j * TEAM_SIZE) < remaining)
        loaded[j] = load_item(INPUT(&bound), i, row_of(&bound, i));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = me; i < TEAMS * RADIX; i += WORK_GROUP_SIZE) {
      memory.teams[i] = 0;
      if (!HAS_TEAM_VOTES) memory.sorted[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A digit and a rank share a register, as do a digit and an item's position in the tile.
    uint slots[ITEMS_PER_WORK_ITEM], ranked[ITEMS_PER_WORK_ITEM];
    FOR_EACH_ITEM(j) {
      const ulong i = tile + my_first + j * TEAM_SIZE;
      const bool exists = (int)(j * TEAM_SIZE) < remaining;
      slots[j] = exists ? grouped_slot(&bound, span, loaded[j], i) : NO_SLOT;
      if (exists) note_slot(&outputs, i, slots[j]);
    }
    FOR_EACH_ITEM(j) {
      const uint digit = digit_of(slots[j], shift);
      const bool is_kept = slots[j] != NO_SLOT;
      const uint rank =
          rank_in_team(digit, is_kept, memory.teams + my_team, memory.sorted + my_team);
      ranked[j] = is_kept ? digit << 16 | rank : NOT_KEPT;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint kept = lay_out_tile(&bound, &memory, cursors);
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_ITEM(j) {
      if (ranked[j] == NOT_KEPT) continue;
      const uint place = memory.teams[my_team + (ranked[j] >> 16)] + (ranked[j] & 0xffff);
      memory.sorted[place] =
          WRITES_KEYS ? slots[j] : (ranked[j] & 0xffff0000) | (my_first + j * TEAM_SIZE);
      ranked[j] = place;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#if !WRITES_KEYS
    FOR_EACH_ITEM(j) {
      const uint place = j * WORK_GROUP_SIZE + me;
      if (place >= kept) continue;
      const uint entry = memory.sorted[place];
      const place_t target = memory.displacements[entry >> 16] + place;
      put_item(&bound, &outputs, target, (place_t)tile + (entry & 0xffff));
      put_slot(&outputs, target, entry >> 16);
    }
#else
    // The keys go out first; the items then take the same way through the same memory.
    // An item number beyond 32 bits travels as its position in the tile, and is fetched afterwards.
    const bool travels = !IS_FIRST_PASS && sizeof(place_t) == 4;
    place_t targets[ITEMS_PER_WORK_ITEM];
    uint items[ITEMS_PER_WORK_ITEM];
    FOR_EACH_ITEM(j) {
      const ulong i = tile + my_first + j * TEAM_SIZE;
      items[j] = !travels || ranked[j] == NOT_KEPT ? 0 : items_in[items_in_offset + i];
    }
    FOR_EACH_ITEM(j) {
      const uint place = j * WORK_GROUP_SIZE + me;
      const uint key = place < kept ? memory.sorted[place] : 0;
      targets[j] = memory.displacements[digit_of(key, shift)] + place;
      if (place < kept) keys_out[keys_out_offset + targets[j]] = key;
      if (place < kept) put_slot(&outputs, targets[j], key);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_ITEM(j) {
      // Held in `items` across the barriers, the first pass's numbers crash Intel's CPU compiler.
      const uint item = travels ? items[j] : my_first + j * TEAM_SIZE;
      if (ranked[j] != NOT_KEPT) memory.sorted[ranked[j]] = item;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_ITEM(j) {
      const uint place = j * WORK_GROUP_SIZE + me;
      if (place >= kept) continue;
      const uint held = memory.sorted[place];
      put_item(&bound, &outputs, targets[j],
               travels         ? held
               : IS_FIRST_PASS ? (place_t)tile + held
                               : items_in[items_in_offset + tile + held]);
    }
#endif
  }
}
