// Sorts the pieces of a tile in local memory, by merging runs of 1, 2, 4... items. Each item stays
// with its work-item, and only its place changes. The longest piece decides the number of rounds.

#include "parts/clear.cl"
#include "parts/merge_runs.cl"

// parameter ITEMS_PER_WORK_ITEM

#define FOR_MY_ITEMS(j) \
  UNROLL                \
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j)
#define NUMBER_OF(j) ((j)*WORK_GROUP_SIZE + (uint)LOCAL_ID)

// Places are counted from the tile's start. An item past its end has a piece of length 0.
typedef struct {
  sort_key_t key;
  // Its start and its length.
  ushort2 piece;
  ushort place;
  bool is_whole_segment;
} held_t;

INLINE_UNLESS_POCL uint merged_place(__local const sort_key_t* sorted, sort_key_t key, uint place,
                                     uint start, uint length, uint width) {
  const bool is_earlier = (place - start) & width;
  const uint first = start + min(((place - start) ^ width) & ~(width - 1), length);
  const uint end = min(first + width, start + length);
  uint found = first;
  MOVE_TO_LAST(uint, found, end, comes_before(sorted[middle - 1], key, is_earlier))
  return place + found - (is_earlier ? end : first);
}

__kernel WORK_GROUP void sort_tiles(SORT_PARAMETERS) {
  __local sort_key_t sorted[WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM];
  __local uint longest;
  const bound_t bound = BOUND_VALUES;
  const runs_t runs = SORT_VALUES;
  const chunk_t tile = own_tile(&bound, tile_size, OFFSETS_ARE_GOOD(bound.status));
  const uint2 segments = note_segments(&bound, tile, tile_segments + tile_segments_offset);
  if (LOCAL_ID == 0) longest = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  held_t held[ITEMS_PER_WORK_ITEM];
  uint my_longest = 0;
  FOR_MY_ITEMS(j) {
    const ulong i = tile.begin + NUMBER_OF(j);
    held[j] = (held_t){.place = NUMBER_OF(j)};
    if (i >= tile.end) continue;
    const uint number = segment_of(&bound, i, segments.x, segments.y + 1);
    const chunk_t segment = items_in_segments(&bound, number, number + 1);
    const chunk_t piece = overlap_of(segment, tile);
    held[j].key = sort_key(INPUT(&bound), i);
    held[j].piece = (ushort2)(piece.begin - tile.begin, piece.end - piece.begin);
    held[j].is_whole_segment = piece.end - piece.begin == segment.end - segment.begin;
    my_longest = max(my_longest, (uint)held[j].piece.y);
  }
  REJOIN();
  atomic_max(&longest, my_longest);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint width = 1; width < longest; width *= 2) {
    FOR_MY_ITEMS(j) sorted[held[j].place] = held[j].key;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_MY_ITEMS(j) {
      if (width < held[j].piece.y)
        held[j].place = merged_place(sorted, held[j].key, held[j].place, held[j].piece.x,
                                     held[j].piece.y, width);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  FOR_MY_ITEMS(j) {
    if (held[j].piece.y == 0) continue;
    put_sorted(&bound, &runs, held[j].is_whole_segment, 0, tile.begin + held[j].place, held[j].key,
               tile.begin + NUMBER_OF(j));
  }
}
