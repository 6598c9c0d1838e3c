// A grouping straight from the input, for few items or few bins. The input is one bucket or, if it
// has many segments, a bucket for every few of those.

#define IS_PER_CORE 0
#include "parts/piece_types.cl"  // load_keys()

// Each item passes through a tile of the first window once.
#define PUTS_KEYS (WRITES_BINS || WRITES_POSITIONS)

typedef struct {
  uint items, segments, bucket_segments;
} source_t;

typedef uint source_space_t;

INLINE source_t open_source(const bound_t* bound, const layout_t* layout, __global uint* spare) {
  source_t source = {item_count(bound), 1, 1};
#if HAS_SEGMENTS
  source.segments = bound->segments_count;
  source.bucket_segments =
      layout->buckets > 1 ? layout->bucket_bins / bound->axes_slots : max(source.segments, 1u);
#endif
  return source;
}

// Items outside all segments are in the first bucket or the last, where they are dropped.
INLINE uint bucket_start(const bound_t* bound, const source_t* source, uint bucket) {
  const uint segment = bucket * source->bucket_segments;
  return bucket == 0                  ? 0
         : segment < source->segments ? segment_start(bound, segment)
                                      : source->items;
}

INLINE uint bucket_at(const bound_t* bound, const source_t* source, __local source_space_t* space,
                      __local sorter_t* sorter, uint position) {
  uint bucket = 0;
  MOVE_TO_LAST(uint, bucket, (max(source->segments, 1u) - 1) / source->bucket_segments,
               bucket_start(bound, source, middle) <= position)
  return bucket;
}

INLINE range_t range_of(const bound_t* bound, const source_t* source, __local source_space_t* space,
                        __local sorter_t* sorter, uint bucket) {
  return (range_t){bucket_start(bound, source, bucket), bucket_start(bound, source, bucket + 1)};
}

// From the notes of the earlier cells and buckets. Several buckets have one window each.
INLINE uint kept_before(const bound_t* bound, const layout_t* layout, __local sorter_t* sorter,
                        __global const uint2* notes, const job_t* job, uint steps) {
  uint all = 0;
#if HAS_SEGMENTS
  uint mine = 0;
  FOR_MY_SHARE(k, steps & PLACES ? job->first_cell + job->bucket : 0) {
    mine += notes[k < job->first_cell ? k : k - job->first_cell + layout->cells].y;
  }
  REJOIN();
  if (IS_NEEDED(steps & PLACES)) sum_before(bound, mine, sorter->sum_space, &all);
#endif
  return all;
}

#define is_one_tile(source, range) ((range).end - (range).begin <= TILE)

// Gives the keys within the bucket, and the items' distances from the first.
INLINE tile_t load_tile(INPUT_PARAMETERS, source_t* source, __local source_space_t* space,
                        __local sorter_t* sorter, const job_t* job, range_t range, uint* keys,
                        uint* distances) {
  const tile_t tile = {range.begin, min(range.end - range.begin, (uint)TILE)};
  const uint segment = min(job->bucket * source->bucket_segments, source->segments);
  const span_t span = {segment, min(segment + source->bucket_segments, source->segments)};
  load_keys(INPUT(bound), span, tile.first, tile.length, keys);
  FOR_EACH_ROUND(j, TILE) distances[j] = position_of(j, tile.length);
  return tile;
}

#include "parts/pieces.cl"  // place()
