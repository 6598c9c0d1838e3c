// Sorts the pieces of a tile one after another on each core: short ones by comparing every pair,
// which has no branch to mispredict, and others a byte of the keys at a time.

#include "parts/clear.cl"
#include "parts/merge_runs.cl"

#define SHORT_PIECE 96

// Both start from the keys on side 1.
INLINE void sort_short_piece(const bound_t* bound, const runs_t* runs, chunk_t piece,
                             bool is_final) {
  __global const order_t* const keys = runs->keys + runs->size + piece.begin;
  const uint length = piece.end - piece.begin;
  for (uint k = 0; k < length; ++k) {
    const order_t key = keys[k];
    uint place = 0;
    VECTORISE
    for (uint other = 0; other < length; ++other)
      place += (keys[other] < key) | ((keys[other] == key) & (other < k));
    put_sorted(bound, runs, is_final, 0, piece.begin + place, key, piece.begin + k);
  }
}

INLINE void sort_long_piece(const bound_t* bound, const runs_t* runs, chunk_t piece,
                            bool is_final) {
  uint starts[sizeof(order_t)][256] = {{0}}, side = 1;
  FOR_MY_PART(i, piece) {
    const order_t key = runs->keys[runs->size + i];
    runs->items[runs->size + i] = i;
    UNROLL
    for (uint byte = 0; byte < sizeof(order_t); ++byte) ++starts[byte][(uchar)(key >> 8 * byte)];
  }
  for (uint byte = 0; byte < sizeof(order_t); ++byte) {
    __global const order_t* const keys = runs->keys + side * runs->size;
    __global const uint* const items = runs->items + side * runs->size;
    uint* const next = starts[byte];
    if (next[(uchar)(keys[piece.begin] >> 8 * byte)] == piece.end - piece.begin) continue;
    for (uint digit = 0, start = piece.begin; digit < 256; ++digit) {
      const uint count = next[digit];
      next[digit] = start;
      start += count;
    }
    side = 1 - side;
    FOR_MY_PART(i, piece)
    put_sorted(bound, runs, false, side, next[(uchar)(keys[i] >> 8 * byte)]++, keys[i], items[i]);
  }
  const ulong from = side * runs->size;
  FOR_MY_PART(i, piece)
  put_sorted(bound, runs, is_final, 0, i, runs->keys[from + i], runs->items[from + i]);
}

__kernel WORK_GROUP void sort_tiles(SORT_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  const runs_t runs = SORT_VALUES;
  const chunk_t tile = own_tile(&bound, tile_size, OFFSETS_ARE_GOOD(bound.status));
  if (tile.begin == tile.end) return;
  const uint2 segments = note_segments(&bound, tile, tile_segments + tile_segments_offset);
  FOR_MY_PART(i, tile) runs.keys[runs.size + i] = sort_key(INPUT(&bound), i);
  for (uint number = segments.x; number <= segments.y; ++number) {
    const chunk_t segment = items_in_segments(&bound, number, number + 1);
    const chunk_t piece = overlap_of(segment, tile);
    const bool is_final = piece.end - piece.begin == segment.end - segment.begin;
    if (piece.end - piece.begin <= SHORT_PIECE) {
      sort_short_piece(&bound, &runs, piece, is_final);
    } else {
      sort_long_piece(&bound, &runs, piece, is_final);
    }
  }
}
