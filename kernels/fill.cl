// One pass of a grouping in work-groups. count_digits() counts the digits in each piece of a
// group's chunk, with a spare counter for dropped samples. After a scan of those counts, fill()
// moves a piece's items to their places, a tile at a time: it ranks each item among those of its
// digit, sorts the tile in local memory, and writes it out in runs.
// A team owns consecutive items of the tile, so teams, rounds and lanes are all in item order.
// A piece is one tile if the table has room: groups that run together then write side by side.

#define IS_PER_CORE 0

#include "parts/fill_pass.cl"
#if IS_FIRST_PASS
#include "parts/fill_first.cl"  // key_of(), from the axes
#else
#include "parts/fill_later.cl"  // key_of(), from the pass before
#endif
#include "parts/fill_tile.cl"  // rank_in_team(), lay_out_tile()
#include "parts/tile_loop.cl"  // tally_items()

// parameter MOST_PIECES  In a chunk.

struct tally {
  __local uint* counters;
  span_t span;
  __global int* bins;
};

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  const uint key = key_of(bound, tally->span, item, i);
  if (WRITES_BINS) tally->bins[i] = key == NO_SLOT ? -1 : key;
  atomic_inc(tally->counters + (IS_FIRST_PASS && key == NO_SLOT ? RADIX : digit_of(key)));
}

__kernel WORK_GROUP void count_digits(PASS_PARAMETERS, __global int* bins, ulong bins_offset) {
  __local uint counters[MOST_PIECES * (RADIX + 1)];
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0), chunk = get_group_id(0);
  const uint first_piece = chunk << pass.chunk_shift, pieces = 1u << pass.chunk_shift;
  const uint workers = WORK_GROUP_SIZE >> pass.chunk_shift;
  const chunk_t mine = piece_of(&pass, ITEMS_OF_PASS(&bound), first_piece + me / workers);

  for (uint k = me; k < pieces * (RADIX + 1); k += WORK_GROUP_SIZE) counters[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {counters + me / workers * (RADIX + 1), segments_in(&bound, mine),
                   bins + bins_offset};
  tally_items(&tally, INPUT(&bound), mine.begin, mine.end, me % workers, workers);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint digit = me; digit < pass.digits; digit += WORK_GROUP_SIZE) {
    uint total = counters[digit];
    for (uint k = 1; k < min(pieces, pass.pieces - first_piece); ++k) {
      START_IN_CHUNK(digit, first_piece + k) = total;
      total += counters[k * (RADIX + 1) + digit];
    }
    TABLE_ENTRY(digit, chunk) = total;
  }
  if (get_global_id(0) == 0) ITEMS_KEPT = 0;
  REJOIN();
}

#define FOR_EACH_ITEM(j) \
  UNROLL                 \
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j)
#define POSITION(j) (my_first + (j)*TEAM_SIZE)

// The branch also keeps the compiler from starting every round at once, in registers it lacks.
#define STOP_AFTER_TILE(j, every) \
  if (HAS_SUB_GROUPS && j % every == 0 && j * TEAM_SIZE >= length) break

// A key, and above it a rank.
#if KEY_BITS <= 20 && TEAM_SIZE * ITEMS_PER_WORK_ITEM <= 1 << 11
typedef uint ranked_t;
#define RANK_SHIFT 20
#else
typedef ulong ranked_t;
#define RANK_SHIFT 32
#endif

INLINE bool is_kept(ranked_t key) { return (int)key >= 0; }

INLINE void write_sorted(const bound_t* bound, const outputs_t* outputs, __local const tile_t* tile,
                         __global const cargo_t* cargo_in, ulong first, uint place) {
  const uint key = sorted_key(tile, place), value = sorted_value(tile, place);
  const place_t target = tile->displacements[digit_of(key)] + place;
  put_item(bound, outputs, target, key,
           SORTS_CARGO     ? value
           : IS_FIRST_PASS ? first_cargo(bound, (place_t)first + value)
                           : cargo_in[first + value]);
}

// One payload after another, so that a tile's records stay in the cache while they are picked out.
#define MOVE_SORTED(name, bytes)                                                                \
  for (uint next = get_local_id(0); next < kept; next += RECORDS_AT_ONCE * WORK_GROUP_SIZE) {   \
    ulong items[RECORDS_AT_ONCE], places[RECORDS_AT_ONCE];                                      \
    for (uint j = 0; j < RECORDS_AT_ONCE; ++j) {                                                \
      const uint place = next + j * WORK_GROUP_SIZE < kept ? next + j * WORK_GROUP_SIZE : next; \
      items[j] = first + sorted_value(tile, place);                                             \
      places[j] = (place_t)(tile->displacements[digit_of(sorted_key(tile, place))] + place);    \
    }                                                                                           \
    COPY_RECORDS(name, bytes, items, places, RECORDS_AT_ONCE)                                   \
  }

INLINE void move_sorted_records(const bound_t* bound, __local const tile_t* tile, ulong first,
                                uint kept){FOR_EACH_RECORD(MOVE_SORTED)}

__kernel WORK_GROUP void fill(FILL_PARAMETERS) {
  __local tile_t tile;
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0), group = get_group_id(0);
  const chunk_t piece = piece_of(&pass, ITEMS_OF_PASS(&bound), group);
  const span_t span = segments_in(&bound, piece);
  const uint my_team = me / TEAM_SIZE * RADIX;
  const outputs_t outputs = FILL_OUTPUTS;
  cargo_in += cargo_in_offset;

  WRITE_OFFSETS(&bound)
  REJOIN();
  place_t cursors[DIGITS_PER_WORK_ITEM];
  for (uint k = 0; k < DIGITS_PER_WORK_ITEM; ++k) {
    const uint digit = me * DIGITS_PER_WORK_ITEM + k;
    cursors[k] = digit < pass.digits ? FIRST_PLACE(digit, group) : 0;
  }

  for (ulong first = piece.begin; first < piece.end; first += TILE) {
    uint my_first = me / TEAM_SIZE * TEAM_SIZE * ITEMS_PER_WORK_ITEM + me % TEAM_SIZE;
    AS_IF_CHANGED(my_first);
    const uint length = min(piece.end - first, (ulong)TILE);
    // A whole tile needs no checks. Past the end of another, the last item stands in.
#define LOAD_EACH(target, load)                             \
  if (HAS_SUB_GROUPS && length == TILE) {                   \
    FOR_EACH_ITEM(j) {                                      \
      const ulong i = first + my_first + j * TEAM_SIZE;     \
      target[j] = load;                                     \
    }                                                       \
  } else {                                                  \
    FOR_EACH_ITEM(j) {                                      \
      const ulong i = first + min(POSITION(j), length - 1); \
      target[j] = load;                                     \
    }                                                       \
  }
    item_t items[ITEMS_PER_WORK_ITEM];
    LOAD_EACH(items, load_item(INPUT(&bound), i, row_of(&bound, i)))
    for (uint digit = me % TEAM_SIZE; digit < RADIX; digit += TEAM_SIZE) {
      tile.teams[my_team + digit] = 0;
      if (!HAS_SUB_GROUPS) tile.words[my_team + digit] = 0;
    }
    ranked_t ranked[ITEMS_PER_WORK_ITEM];
    FOR_EACH_ITEM(j) ranked[j] = key_of(&bound, span, items[j], first + POSITION(j));
    if (length < TILE) FOR_EACH_ITEM(j) ranked[j] = POSITION(j) < length ? ranked[j] : NO_SLOT;
    team_barrier();

    FOR_EACH_ITEM(j) {
      STOP_AFTER_TILE(j, 4);
      ranked[j] |= (ranked_t)rank_in_team(digit_of(ranked[j]), is_kept(ranked[j]),
                                          tile.teams + my_team, tile.words + my_team)
                   << RANK_SHIFT;
#if RANK_SHIFT < 32
      AS_IF_CHANGED(ranked[j]);
#endif
    }
    uint cargo[ITEMS_PER_WORK_ITEM];
    if (SORTS_CARGO) {
      LOAD_EACH(cargo, cargo_in[i])
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint kept = lay_out_tile(&bound, &tile, cursors);
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_ITEM(j) {
      STOP_AFTER_TILE(j, 8);
      const uint key = ranked[j] & (((ranked_t)1 << RANK_SHIFT) - 1);
      const uint place = tile.teams[my_team + digit_of(key)] + (uint)(ranked[j] >> RANK_SHIFT);
      if (is_kept(ranked[j])) put_sorted(&tile, place, key, SORTS_CARGO ? cargo[j] : POSITION(j));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    move_sorted_records(&bound, &tile, first, kept);
    uint place = me;
    for (; place + 7 * WORK_GROUP_SIZE < kept; place += 8 * WORK_GROUP_SIZE) {
      UNROLL
      for (uint j = 0; j < 8; ++j) {
        write_sorted(&bound, &outputs, &tile, cargo_in, first, place + j * WORK_GROUP_SIZE);
      }
    }
    for (; place < kept; place += WORK_GROUP_SIZE) {
      write_sorted(&bound, &outputs, &tile, cargo_in, first, place);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
