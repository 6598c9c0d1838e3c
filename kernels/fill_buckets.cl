// A grouping into many bins, in two steps. split() sorts each tile of the input on its own by the
// top bits of the bins, which say the bucket. A bucket's items are then a run in each tile, and
// place() reads those runs as if they lay end to end. Nothing is scanned in between: a bucket
// starts at the sum of its runs' starts.

#define IS_PER_CORE 0
#include "parts/piece_types.cl"  // load_keys(), rank_tile()

// parameter SPLIT_BITS  A tile of split() has at most 2^SPLIT_BITS items.
// parameter BATCH_RUNS  So many runs are in local memory at a time.

// That is left to split().
#define PUTS_KEYS 0

typedef struct {
  uint items, buckets, tiles, tile_bits;
  // For each item that is kept, its key within the bucket above its position in the tile.
  __global uint* words;
  // Where each run starts in its tile: a row for each bucket, and one for the ends.
  __global ushort* starts;
  // The runs that are loaded: their first tile, and their positions.
  uint batch_tile;
  range_t batch;
} source_t;

typedef struct {
  // Each loaded run's first position, and what takes a position in it to its word.
  uint begins[BATCH_RUNS], shifts[BATCH_RUNS];
  uint sums[16];
} source_space_t;

// Few items make short tiles, so that many groups share them.
INLINE source_t open_source(const bound_t* bound, const layout_t* layout, __global uint* spare) {
  const uint items = item_count(bound);
  const uint bits =
      clamp(bits_for(max((items + 127) / 128, 1u)), bits_for(WORK_GROUP_SIZE), (uint)SPLIT_BITS);
  const source_t source = {items,
                           layout->buckets,
                           (items + (1u << bits) - 1) >> bits,
                           bits,
                           spare,
                           (__global ushort*)(spare + items),
                           0,
                           {UINT_MAX, UINT_MAX}};
  return source;
}

__kernel WORK_GROUP void split(PLACE_PARAMETERS) {
  __local sorter_t sorter;
  __local uint faults;
  const bound_t bound = BOUND_VALUES;
  const outputs_t outputs = OUTPUTS;
  if (!start_launch(&bound, verdicts, verdicts_offset, steps, &faults)) return;
  const source_t source = open_source(&bound, &layout, spare + spare_offset);
  const uint me = get_local_id(0), low_bits = bits_for(layout.bucket_bins);

  for (uint tile = get_group_id(0); tile < source.tiles; tile += get_num_groups(0)) {
    const uint first = tile << source.tile_bits;
    const uint length = min(source.items - first, 1u << source.tile_bits);
    uint keys[ITEMS_PER_WORK_ITEM], words[ITEMS_PER_WORK_ITEM];
    const span_t span = segments_in(&bound, (chunk_t){first, first + length});
    load_keys(INPUT(&bound), span, first, length, keys);
    FOR_EACH_ROUND(j, length) {
      const uint key = keys[j] == NO_SLOT ? NO_SLOT : span.first * bound.axes_slots + keys[j];
      if (has_item(j, length)) put_key(&outputs, first + position_of(j, length), key);
      words[j] = (key & (layout.bucket_bins - 1)) << SPLIT_BITS | position_of(j, length);
      keys[j] = key == NO_SLOT ? NO_SLOT : key >> low_bits;
    }
    const ranking_t ranking = rank_tile(&bound, &sorter, keys, bits_for(source.buckets), length);
    if (me < source.buckets) source.starts[me * source.tiles + tile] = ranking.my_start;
    if (me == 0) source.starts[source.buckets * source.tiles + tile] = ranking.kept;
    store_ranked(&sorter, words, keys, length);
    FOR_MY_SHARE(k, ranking.kept) source.words[first + k] = sorter.words[k];
    REJOIN();
  }
}

// Finds where `count` buckets start, `step` apart: the k-th at sums[k] - sums[k - 1].
INLINE void sum_starts(const bound_t* bound, const source_t* source, __local source_space_t* space,
                       __local sorter_t* sorter, uint first, uint step, uint count) {
  const uint me = get_local_id(0), lanes = WORK_GROUP_SIZE / count;
  __global const ushort* const row =
      source->starts + min(first + me / lanes * step, source->buckets) * source->tiles;
  uint mine = 0, all;
  NO_UNROLL
  for (uint next = me % lanes; next < source->tiles; next += WORK_GROUP_SIZE / 2) {
    UNROLL_UNLESS_POCL
    for (uint k = 0, tile = next; k < count / 2; ++k, tile += lanes)
      mine += tile < source->tiles ? row[tile] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  mine += sum_before(bound, mine, sorter->sum_space, &all);
  if (me % lanes == lanes - 1) space->sums[me / lanes] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// There are at most 16 * 16.
INLINE uint bucket_at(const bound_t* bound, const source_t* source, __local source_space_t* space,
                      __local sorter_t* sorter, uint position) {
  uint bucket = 0;
  NO_UNROLL
  for (uint step = 16; step > 0; step /= 16) {
    sum_starts(bound, source, space, sorter, bucket, step, 16);
    for (uint k = 1; k < 16; ++k)
      bucket += space->sums[k] - space->sums[k - 1] <= position ? step : 0;
  }
  return bucket < source->buckets ? bucket : NO_SLOT;
}

INLINE range_t range_of(const bound_t* bound, const source_t* source, __local source_space_t* space,
                        __local sorter_t* sorter, uint bucket) {
  sum_starts(bound, source, space, sorter, bucket, 1, 2);
  return (range_t){space->sums[0], space->sums[1] - space->sums[0]};
}

#define kept_before(bound, layout, sorter, notes, job, steps) (job)->whole.begin
#define is_one_tile(source, range) \
  ((range).end - (range).begin <= TILE && (source)->tiles <= BATCH_RUNS)

// Loads the runs that follow those that are loaded, or the bucket's first if it `starts_over`.
INLINE void load_batch(const bound_t* bound, source_t* source, __local source_space_t* space,
                       __local sorter_t* sorter, const job_t* job, bool starts_over) {
  const uint me = get_local_id(0);
  source->batch_tile = starts_over ? 0 : source->batch_tile + BATCH_RUNS;
  source->batch.begin = starts_over ? job->whole.begin : source->batch.end;
  uint start = 0, length = 0, all;
  if (me < BATCH_RUNS && source->batch_tile + me < source->tiles) {
    const uint entry = job->bucket * source->tiles + source->batch_tile + me;
    start = source->starts[entry];
    length = source->starts[entry + source->tiles] - start;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint begin = source->batch.begin + sum_before(bound, length, sorter->sum_space, &all);
  source->batch.end = source->batch.begin + all;
  if (me < BATCH_RUNS) {
    space->begins[me] = begin;
    space->shifts[me] = (me << source->tile_bits) + start - begin;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Gives the keys within the bucket, and the items' distances from the batch's first.
INLINE tile_t load_tile(INPUT_PARAMETERS, source_t* source, __local source_space_t* space,
                        __local sorter_t* sorter, const job_t* job, range_t range, uint* keys,
                        uint* distances) {
  if (IS_NEEDED(range.begin < source->batch.begin || range.begin >= source->batch.end)) {
    bool starts_over = range.begin < source->batch.end || range.begin == range.end;
    do {
      load_batch(bound, source, space, sorter, job, starts_over);
      starts_over = false;
    } while (range.begin >= source->batch.end && range.begin < range.end);
  }
  const uint end = max(min(range.end, source->batch.end), range.begin);
  const tile_t tile = {source->batch_tile << source->tile_bits, min(end - range.begin, (uint)TILE)};
  FOR_EACH_ROUND(j, TILE) keys[j] = NO_SLOT;
  FOR_EACH_ROUND(j, tile.length) {
    const uint position = range.begin + min(position_of(j, tile.length), tile.length - 1);
    // Unlike MOVE_TO_LAST it has no branch, so the rounds' searches overlap.
    __local const uint* run = space->begins;
    UNROLL_UNLESS_POCL
    for (uint step = BATCH_RUNS / 2; step > 0; step /= 2) run += run[step] <= position ? step : 0;
    distances[j] = position + space->shifts[run - space->begins];
    keys[j] = source->words[tile.first + distances[j]];
  }
  FOR_EACH_ROUND(j, tile.length) {
    distances[j] = (distances[j] & UINT_MAX << source->tile_bits) + keys[j] % (1u << SPLIT_BITS);
    keys[j] = has_item(j, tile.length) ? keys[j] >> SPLIT_BITS : NO_SLOT;
  }
  return tile;
}

#include "parts/pieces.cl"  // place()
