// Sorts the items of a tile that are in a window of bins, and places a bucket that is only one
// tile.

#include "parts/piece_types.cl"

// parameter WINDOW_BINS  The most.

typedef struct {
  // In the sorter's words, counting keeps each bin's items in earlier pieces.
  sorter_t sorter;
  // Where each bin starts, and later where its next item goes.
  uint cursors[WINDOW_BINS + 1];
  source_space_t source;
  uint faults, below, is_crowded, is_late;
} space_t;

typedef struct {
  // Of the keys in a bucket.
  uint first, bins;
  // In the result, where the last window also has the offset of the end.
  uint first_bin, offsets;
} window_t;

// A word to sort has an item's bin in the window above its distance from the tile's first item.
#define KEY_OF(word) ((word) >> DISTANCE_BITS)

// Turns distances into words, and keys into bins of the window or NO_SLOT. Returns how many of this
// work-item's are in earlier windows.
INLINE uint make_words(const outputs_t* outputs, window_t window, tile_t tile, uint* keys,
                       uint* words) {
  uint below = 0;
  FOR_EACH_ROUND(j, tile.length) {
    if (PUTS_KEYS && window.first == 0 && has_item(j, tile.length)) {
      put_key(outputs, tile.first + words[j],
              keys[j] == NO_SLOT ? NO_SLOT : window.first_bin + keys[j]);
    }
    const uint bin = keys[j] - window.first;
    below += keys[j] < window.first;
    words[j] |= bin << DISTANCE_BITS;
    keys[j] = bin < window.bins ? bin : NO_SLOT;
  }
  return below;
}

// Leaves in the sorter the words whose keys are not NO_SLOT, in the order of their bins.
INLINE ranking_t sort_words(const bound_t* bound, __local sorter_t* sorter, window_t window,
                            uint* keys, uint* words, uint length) {
  const uint bits = bits_for(max(window.bins, 2u));
  uint shift = 0;
  while (true) {
    const uint digit_bits = IS_STABLE ? min(bits - shift, (uint)DIGIT_BITS) : bits;
    FOR_EACH_ROUND(j, IS_STABLE ? length : 0) {
      keys[j] = keys[j] == NO_SLOT ? NO_SLOT : (KEY_OF(words[j]) >> shift) % RADIX;
    }
    const ranking_t ranking = rank_tile(bound, sorter, keys, digit_bits, length);
    store_ranked(sorter, words, keys, length);
    shift += digit_bits;
    if (shift == bits) return ranking;
    length = ranking.kept;
    FOR_EACH_ROUND(j, TILE) {
      keys[j] = has_item(j, length) ? 0 : NO_SLOT;
      words[j] = has_item(j, length) ? sorter->words[position_of(j, length)] : 0;
    }
  }
}

INLINE void put_word(const bound_t* bound, const outputs_t* outputs, window_t window, tile_t tile,
                     uint word, uint place) {
  put_item(bound, outputs, tile.first + word % (1u << DISTANCE_BITS),
           window.first_bin + KEY_OF(word), place);
}

// In bins no fuller than this, an item finds its stable place by comparing itself with the others.
#define FEW_ITEMS 24

// The tile is read once, and its ranking gives the offsets. Over many bins, a stable ranking takes
// several passes, so atomics are tried first.
INLINE void place_only_tile(INPUT_PARAMETERS, source_t* source, __local space_t* space,
                            const job_t* job, window_t window, uint base,
                            const outputs_t* outputs) {
  const bool has_atomics = !IS_STABLE || window.bins > RADIX;
  __local uint* const starts = space->cursors;
  __local const uint* const sorted = space->sorter.words;
  uint keys[ITEMS_PER_WORK_ITEM], words[ITEMS_PER_WORK_ITEM];
  const tile_t tile =
      load_tile(INPUT(bound), source, &space->source, &space->sorter, job, job->whole, keys, words);
  FOR_MY_SHARE(bin, window.bins + 1) starts[bin] = 0;
  if (get_local_id(0) == 0) space->below = space->is_crowded = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint below = make_words(outputs, window, tile, keys, words);
  if (below != 0) atomic_add(&space->below, below);

  if (IS_NEEDED(has_atomics)) {
    const uint highest =
        rank_in_any_order(bound, &space->sorter, starts, keys, window.bins, tile.length);
    if (IS_STABLE && highest >= FEW_ITEMS) atomic_or(&space->is_crowded, 1);
    store_ranked(&space->sorter, words, keys, tile.length);
  }
  const bool needs_passes = IS_STABLE && (!has_atomics || space->is_crowded);
  if (needs_passes) {
    const ranking_t ranking = sort_words(bound, &space->sorter, window, keys, words, tile.length);
    if (!has_atomics && get_local_id(0) < window.bins) starts[get_local_id(0)] = ranking.my_start;
    if (!has_atomics && get_local_id(0) == 0) starts[window.bins] = ranking.kept;
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  base += space->below;
  FOR_MY_SHARE(bin, window.offsets) outputs->offsets[window.first_bin + bin] = base + starts[bin];
  const uint kept = starts[window.bins];
  FOR_MY_SHARE(k, kept) {
    const uint word = sorted[k];
    uint place = k;
    if (IS_STABLE && !needs_passes) {
      const uint end = starts[KEY_OF(word) + 1];
      place = starts[KEY_OF(word)];
      NO_UNROLL
      for (uint other = place; other < end; other += 4) {
        UNROLL
        for (uint k = 0; k < 4; ++k)
          place += (other + k < end) & (sorted[min(other + k, end - 1)] < word);
      }
    }
    put_word(bound, outputs, window, tile, word, base + place);
  }
  REJOIN();
}
