// A sum of integers in one pass: each group scans a tile, publishes its total, and looks back
// through those of earlier tiles until one has its whole prefix. It takes device_fence(), 64-bit
// atomics, and notes that start as zeros.
// No group depends on another to make progress. After PATIENCE looks at a tile that has published
// nothing, it adds that tile up itself.

#include "parts/clear.cl"
#include "parts/items.cl"

// parameter scan_t  The generated combine() joins two.
// parameter IS_EXCLUSIVE  It starts from bound->scan_initial.
// parameter ITEMS_PER_WORK_ITEM
// parameter REVERSES_TILES  For tests, so that groups must do without those before them.

#define SCANS_INTEGERS 1
#include "parts/group_scan.cl"  // sum_before()

#define TILE (WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM)
#define WINDOW TEAM_SIZE
#define PATIENCE 1024
#define FOR_EACH_ITEM(j) \
  UNROLL                 \
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j)

// A tile has two notes: its total, and the sum up to its end. Each word of a note has 32 bits of
// the value under a mark, so one load gets both.
#define NOTE_WORDS ((sizeof(scan_t) + 3) / 4)
#define TOTAL_NOTE(tile) (notes + (size_t)(tile)*2 * NOTE_WORDS)
#define PREFIX_NOTE(tile) (TOTAL_NOTE(tile) + NOTE_WORDS)
#define NOTE_WORD(value, k) (1ul << 32 | (uint)((ulong)(value) >> 32 * (k)))

INLINE void write_note(volatile __global ulong* note, scan_t value) {
  for (uint k = 0; k < NOTE_WORDS; ++k) note[k] = NOTE_WORD(value, k);
}

INLINE bool read_note(volatile __global ulong* note, scan_t* value) {
  const ulong low = note[0], high = NOTE_WORDS == 1 ? low : note[1];
  *value = high << 32 | (uint)low;
  return (low & high) >> 32 != 0;
}

typedef struct {
  scan_t sum_space[SUM_SPACE];
  uint nearest_prefix, nearest_gap;
} look_t;

// In place, the tile's owner may overwrite what this reads, but only after its own note is there.
INLINE void add_up_for(const bound_t* bound, uint tile, volatile __global ulong* notes,
                       __local look_t* look) {
  scan_t mine = 0, total;
  for (uint k = get_local_id(0); k < TILE; k += WORK_GROUP_SIZE) {
    mine += (scan_t)load_sample(bound, (ulong)tile * TILE + k);
  }
  sum_before(bound, mine, look->sum_space, &total);
  device_fence();
  for (uint k = 0; get_local_id(0) == 0 && k < NOTE_WORDS; ++k) {
    atom_cmpxchg(TOTAL_NOTE(tile) + k, 0, NOTE_WORD(total, k));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// The sum of the tiles before `end`.
INLINE scan_t look_back(const bound_t* bound, uint end, volatile __global ulong* notes,
                        __local look_t* look) {
  const uint me = get_local_id(0);
  scan_t sum = 0;
  while (end > 0) {
    const uint window = min(end, (uint)WINDOW);
    scan_t total = 0, prefix = 0;
    bool has_total = false, has_prefix = false;
    for (uint looks = 0; me < window && looks < PATIENCE && !has_total && !has_prefix; ++looks) {
      has_total = read_note(TOTAL_NOTE(end - 1 - me), &total);
      has_prefix = read_note(PREFIX_NOTE(end - 1 - me), &prefix);
    }
    if (has_prefix) atomic_min(&look->nearest_prefix, me);
    if (me < window && !has_total && !has_prefix) atomic_min(&look->nearest_gap, me);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint gap = min(look->nearest_gap, window), last = look->nearest_prefix;
    sum_before(bound,
               me >= gap || me > last ? 0
               : has_prefix           ? prefix
                                      : total,
               look->sum_space, &total);
    sum += total;
    end = last < gap ? 0 : end - gap;
    if (me == 0) look->nearest_prefix = look->nearest_gap = WINDOW;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (last >= gap && gap < window) add_up_for(bound, end - 1, notes, look);
  }
  return sum;
}

__kernel WORK_GROUP void scan_tiles(BOUND_PARAMETERS, volatile __global ulong* notes,
                                    ulong notes_offset, __global scan_t* output,
                                    ulong output_offset) {
  __local scan_t tile[TILE];
  __local look_t look;
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0),
             group = REVERSES_TILES ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
  const ulong first = (ulong)group * TILE, items = item_count(&bound);
  const uint length = min(sub_sat(items, first), (ulong)TILE);
  notes += notes_offset;
  output += output_offset + first;
  if (me == 0) look.nearest_prefix = look.nearest_gap = WINDOW;

  if (length == TILE) {
    scan_t values[ITEMS_PER_WORK_ITEM];
    FOR_EACH_ITEM(j) values[j] = load_sample(&bound, first + me + j * WORK_GROUP_SIZE);
    FOR_EACH_ITEM(j) tile[me + j * WORK_GROUP_SIZE] = values[j];
  } else {
    for (uint k = me; k < TILE; k += WORK_GROUP_SIZE) {
      tile[k] = k < length ? load_sample(&bound, first + k) : 0;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  __local scan_t* const mine = tile + me * ITEMS_PER_WORK_ITEM;
  scan_t sum = 0, total;
  FOR_EACH_ITEM(j) sum += mine[j];
  sum = sum_before(&bound, sum, look.sum_space, &total);
  if (me == WORK_GROUP_SIZE - 1) {
    write_note(TOTAL_NOTE(group), total);
    device_fence();
  }
  const scan_t before = look_back(&bound, length == 0 ? 0 : group, notes, &look);
  if (me == 0) write_note(PREFIX_NOTE(group), before + total);

  sum += before;
#if IS_EXCLUSIVE
  sum += bound.scan_initial;
#endif
  FOR_EACH_ITEM(j) {
    const scan_t value = mine[j];
    mine[j] = IS_EXCLUSIVE ? sum : sum + value;
    sum += value;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (length == TILE) {
    FOR_EACH_ITEM(j) output[me + j * WORK_GROUP_SIZE] = tile[me + j * WORK_GROUP_SIZE];
  } else {
    for (uint k = me; k < length; k += WORK_GROUP_SIZE) output[k] = tile[k];
  }
  REJOIN();
}
