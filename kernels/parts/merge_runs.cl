// What both shapes of a sort within segments share. The items are cut into equal tiles, however
// they are spread over the segments. A piece is what one segment has of one tile.
//
// sort_tiles() sorts every piece, which finishes the segments that lie in one tile. For the others,
// each launch of merge_runs() joins runs of 1, 2, 4... pieces in pairs, until one run is left.

#include "parts/offsets_check.cl"
#include "parts/order.cl"
#include "parts/payload.cl"

// parameter DESCENDS

#if HAS_CONDITIONS
// Samples may take every key, so a masked item has the highest and one more digit.
typedef struct {
  order_t key, is_masked;
} sort_key_t;
#define KEY_BYTES (sizeof(order_t) + 1)
#define byte_of(k, byte) (uchar)((byte) < sizeof(order_t) ? (k).key >> 8 * (byte) : (k).is_masked)
#define is_less(a, b) (((a).key < (b).key) | ((a).is_masked < (b).is_masked))
#else
typedef order_t sort_key_t;
#define KEY_BYTES sizeof(order_t)
#define byte_of(k, byte) (uchar)((k) >> 8 * (byte))
#define is_less(a, b) ((a) < (b))
#endif

#define SORT_PARAMETERS                                                                          \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, uint size, uint tile_size, __global order_t *keys,       \
      ulong keys_offset, __global uint *items, ulong items_offset, __global uint *tile_segments, \
      ulong tile_segments_offset, __global entry_t *output, ulong output_offset
#define SORT_VALUES \
  { size, (__global sort_key_t*)(keys + keys_offset), items + items_offset, output + output_offset }

// Keys and item numbers go back and forth between two sides, each `size` long.
typedef struct {
  ulong size;
  __global sort_key_t* keys;
  __global uint* items;
  __global entry_t* output;
} runs_t;

INLINE sort_key_t sort_key(INPUT_PARAMETERS, ulong i) {
  const item_t item = item_at(bound, i);
  const order_t rising = order_key(item.x0);
  const order_t key = DESCENDS && !is_nan_key(rising) ? ~rising : rising;
#if HAS_CONDITIONS
  const bool is_masked = !meets_conditions(bound, item);
  return (sort_key_t){is_masked ? HIGHEST_KEY : key, is_masked};
#else
  return key;
#endif
}

// To keep the sort stable, an equal key comes first if it is in the earlier run.
INLINE bool comes_before(sort_key_t other, sort_key_t key, bool is_in_earlier_run) {
  return is_less(other, key) | (!is_less(key, other) & is_in_earlier_run);
}

INLINE void put_sorted(const bound_t* bound, const runs_t* runs, bool is_final, uint side,
                       uint place, sort_key_t key, uint item) {
  if (is_final) {
    runs->output[place] = payload_entry(bound, item);
  } else {
    runs->keys[side * runs->size + place] = key;
    runs->items[side * runs->size + place] = item;
  }
}

// Those of its items that are in a segment.
INLINE chunk_t own_tile(const bound_t* bound, uint tile_size, bool are_good) {
  const chunk_t tile = {get_group_id(0) * (ulong)tile_size,
                        (get_group_id(0) + 1ul) * tile_size * are_good};
  return overlap_of(tile, items_in_segments(bound, 0, segment_count(bound)));
}

// Finds the tile's first and last segment, and notes them for the merges.
INLINE uint2 note_segments(const bound_t* bound, chunk_t tile, __global uint* tile_segments) {
  if (tile.begin == tile.end) return 0;
  const uint first = segment_of(bound, tile.begin, 0, segment_count(bound));
  const uint2 both = (uint2)(first, segment_of(bound, tile.end - 1, first, segment_count(bound)));
  if (LOCAL_ID == 0) vstore2(both, get_group_id(0), tile_segments);
  return both;
}

// Where `key` belongs in a sorted run, given that it is from `first` to `last`.
INLINE uint place_in_run(__global const sort_key_t* keys, uint first, uint last, sort_key_t key,
                         bool is_earlier) {
  MOVE_TO_LAST(uint, first, last, comes_before(keys[middle - 1], key, is_earlier))
  return first;
}

// An item's new place follows from its place in its own run and where it belongs in the other.
INLINE void merge_piece(const bound_t* bound, const runs_t* runs, uint pass, ulong tile_size,
                        chunk_t tile, uint number) {
  const chunk_t segment = items_in_segments(bound, number, number + 1);
  const ulong origin = segment.begin - segment.begin % tile_size, width = tile_size << pass;
  if (segment.end - origin <= width) return;
  const ulong run = (tile.begin - origin) / width;
  const chunk_t tiles = {origin + (run ^ 1) * width, origin + ((run ^ 1) + 1) * width};
  const chunk_t piece = overlap_of(tile, segment), other = overlap_of(tiles, segment);
  const bool is_earlier = run % 2, is_final = segment.end - origin <= 2 * width;
  const uint passed = is_earlier ? other.end : other.begin;

  __global const sort_key_t* const keys = runs->keys + pass % 2 * runs->size;
  uint found = place_in_run(keys, other.begin, other.end, keys[piece.begin], is_earlier);
  const uint last = place_in_run(keys, found, other.end, keys[piece.end - 1], is_earlier);
  FOR_MY_PART(i, piece) {
    const sort_key_t key = keys[i];
    if (WORK_GROUP_SIZE > 1) found = place_in_run(keys, found, last, key, is_earlier);
    while (WORK_GROUP_SIZE == 1 && found < last && comes_before(keys[found], key, is_earlier))
      ++found;
    put_sorted(bound, runs, is_final, 1 - pass % 2, (uint)i + found - passed, key,
               runs->items[pass % 2 * runs->size + i]);
  }
}

// Only a tile's first and last segments can reach beyond it.
__kernel WORK_GROUP void merge_runs(SORT_PARAMETERS, uint pass) {
  const bound_t bound = BOUND_VALUES;
  const runs_t runs = SORT_VALUES;
  const chunk_t tile = own_tile(&bound, tile_size, OFFSETS_ARE_GOOD(bound.status));
  if (tile.begin == tile.end) return;
  const uint2 segments = vload2(get_group_id(0), tile_segments + tile_segments_offset);
  merge_piece(&bound, &runs, pass, tile_size, tile, segments.x);
  if (segments.y != segments.x) merge_piece(&bound, &runs, pass, tile_size, tile, segments.y);
}
