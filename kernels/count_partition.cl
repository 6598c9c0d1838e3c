// Counts in more bins than local memory holds, with no atomic on the result for each item. A bucket
// is as many consecutive bins as a work-group has counters for. split_tiles() sorts each tile of
// items by bucket, and keeps each item's bin within its bucket as a key of 16 bits. count_buckets()
// then counts a bucket's keys from many tiles.

#define IS_PER_CORE 0
#define SCANS_INTEGERS 1
typedef uint scan_t;
#define combine(bound, a, b) ((a) + (b))

#include "parts/group_scan.cl"  // sum_before()
#include "parts/packed.cl"      // add_packed(), flush_packed()
#include "parts/tile_keys.cl"   // load_keys()

// parameter BUCKET_BINS  A power of two. There are no more buckets than a group has work-items.

// Keys travel four to a word.
#define TILE_WORDS (TILE / 4 + 1)
// The sizes of buckets serve only to share out the work, so some tiles stand for all.
#define SAMPLED_TILES 8

// For each tile its words of keys, and where each bucket starts among them and the last ends.
#define TILE_PARAMETERS                                                                    \
  uint buckets, __global histocl_word_t *keys, ulong keys_offset, __global ushort *starts, \
      ulong starts_offset, __global uint *sizes, ulong sizes_offset

// Each group takes a tile of the items from `first_item` on.
__kernel WORK_GROUP void split_tiles(BOUND_PARAMETERS, uint first_item, TILE_PARAMETERS) {
  __local histocl_word_t sorted[TILE_WORDS];
  __local uint places[WORK_GROUP_SIZE + 1], space[SUM_SPACE];
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0), tile = get_group_id(0), first = first_item + tile * TILE;
  const uint length = min(sub_sat((uint)item_count(&bound), first), (uint)TILE);
  // Neighbours take their places from different copies, so a hot bucket doesn't serialise them.
  const uint copies = 1u << (31 - clz(WORK_GROUP_SIZE / buckets)), copy = me & (copies - 1);
  const span_t no_segments = {0, 0};
  uint slots[ITEMS_PER_WORK_ITEM], ranks[ITEMS_PER_WORK_ITEM];

  places[me] = 0;
  load_keys(INPUT(&bound), no_segments, first, length, slots);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ROUND(j, TILE) {
    ranks[j] =
        slots[j] == NO_SLOT ? 0 : atomic_inc(places + slots[j] / BUCKET_BINS * copies + copy);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint kept;
  places[me] = sum_before(&bound, places[me], space, &kept);
  if (me == 0) places[WORK_GROUP_SIZE] = kept, sorted[kept / 4].whole = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ROUND(j, TILE) {
    if (slots[j] == NO_SLOT) continue;
    const uint place = places[slots[j] / BUCKET_BINS * copies + copy] + ranks[j];
    sorted[place / 4].quarters[place % 4] = slots[j] % BUCKET_BINS;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (me < buckets) {
    __global ushort* const own = starts + starts_offset + (size_t)tile * (buckets + 1);
    const uint begin = places[me * copies], end = places[(me + 1) * copies];
    own[me + 1] = end;
    if (me == 0) own[0] = 0;
    if (tile % SAMPLED_TILES == 0 && end > begin)
      atomic_add(sizes + sizes_offset + me, end - begin);
  }
  for (uint k = me; 4 * k < kept; k += WORK_GROUP_SIZE)
    keys[keys_offset + (size_t)tile * TILE_WORDS + k].whole = sorted[k].whole;
  REJOIN();
}

// A group's work: the keys of one bucket in every `stride`-th tile.
typedef struct {
  uint bucket, first_tile, stride;
} portion_t;

// Each bucket gets one group, and its share of those that are left. The whole group calls it.
INLINE void find_portion(const bound_t* bound, uint buckets, __global const uint* sizes,
                         __local uint* space, __local portion_t* found) {
  const uint me = get_local_id(0), group = get_group_id(0);
  const uint size = me < buckets ? sizes[me] : 0;
  uint total;
  const ulong before = sum_before(bound, size, space, &total), spare = get_num_groups(0) - buckets;
  const uint first = me + before * spare / max(total, 1u);
  const uint end =
      me + 1 == buckets ? get_num_groups(0) : me + 1 + (before + size) * spare / max(total, 1u);
  if (me < buckets && group >= first && group < end) {
    found->bucket = me;
    found->first_tile = group - first;
    found->stride = end - first;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// A few neighbouring work-items share each tile's keys, and add up a repeating one in a register.
INLINE_UNLESS_POCL void count_portion(const narrow_counters_t* counters, portion_t portion,
                                      uint tiles, uint buckets, __global const histocl_word_t* keys,
                                      __global const ushort* starts) {
  const uint lanes = 1u << (31 - clz(clamp(TILE / 4 / buckets, 1u, (uint)TEAM_SIZE)));
  const uint me = get_local_id(0), step = WORK_GROUP_SIZE / lanes * portion.stride;
  uint last = 0, repeats = 0;
  for (uint tile = portion.first_tile + me / lanes * portion.stride; tile < tiles; tile += step) {
    __global const ushort* const own = starts + (size_t)tile * (buckets + 1) + portion.bucket;
    const uint begin = own[0], end = own[1];
    for (uint k = begin / 4 + me % lanes; 4 * k < end; k += lanes) {
      const histocl_word_t word = {keys[(size_t)tile * TILE_WORDS + k].whole};
      UNROLL
      for (uint j = 0; j < 4; ++j) {
        if (4 * k + j - begin >= end - begin) continue;
        if (word.quarters[j] != last) add_packed(counters, last, repeats), repeats = 0;
        last = word.quarters[j];
        ++repeats;
      }
    }
  }
  if (repeats > 0) add_packed(counters, last, repeats);
}

__kernel WORK_GROUP void count_buckets(uint tiles, uint slots, uint may_wrap, TILE_PARAMETERS,
                                       __global count_t* counts, ulong counts_offset,
                                       __global uint* wraps, ulong wraps_offset) {
  __local uint words[PACKED_WORDS], space[SUM_SPACE];
  __local portion_t portion;
  find_portion(0, buckets, sizes + sizes_offset, space, &portion);
  const uint first = portion.bucket * BUCKET_BINS;
  const narrow_counters_t counters = {words, counts + counts_offset + first,
                                      min(slots - first, (uint)BUCKET_BINS), may_wrap,
                                      wraps + wraps_offset};
  clear_packed(&counters);
  barrier(CLK_LOCAL_MEM_FENCE);
  count_portion(&counters, portion, tiles, buckets, keys + keys_offset, starts + starts_offset);
  barrier(CLK_LOCAL_MEM_FENCE);
  flush_packed(&counters);
  REJOIN();
}
