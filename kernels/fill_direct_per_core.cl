// A grouping in one pass over any number of bins. First each core finds the keys of a share of the
// items. Then each takes a share of the bins, picks their items out of all the keys, and counts,
// scans and places them, with the offsets as its counters. One core alone does both in one launch.

#define IS_PER_CORE 1
#include "parts/placing.cl"

#define PICKS 128

INLINE void write_keys(INPUT_PARAMETERS, chunk_t share, __global uint* keys,
                       const outputs_t* outputs) {
  const span_t span = segments_in(bound, share);
  plain_t were_plain = {true};
  for (ulong first = share.begin; first < share.end;) {
    const strip_t strip = strip_at(bound, first, share.end);
    uint found[STRIP];
    prefetch_strip(bound, strip);
    find_keys(INPUT(bound), span, strip, found, &were_plain);
    VECTORISE
    for (size_t j = 0; j < strip.length; ++j) {
      put_key(outputs, first + j, found[j]);
      keys[first + j] = found[j];
    }
    first += strip.length;
  }
}

// Some of the items whose keys are among a core's bins.
typedef struct {
  size_t count;
  uint keys[PICKS + 1], items[PICKS + 1];
} picks_t;

// Runs `load` for eight numbers `k`, and then `store`. Where a core must not let a load pass an
// earlier store whose address is unknown, the eight then wait together.
#define IN_EIGHTS(end, load, store)                                     \
  {                                                                     \
    size_t next = 0;                                                    \
    for (; next + 8 <= (end); next += 8) {                              \
      uint values[8];                                                   \
      UNROLL                                                            \
      for (size_t j = 0, k = next; j < 8; ++j, ++k) values[j] = (load); \
      UNROLL                                                            \
      for (size_t j = 0, k = next; j < 8; ++j, ++k) {                   \
        const uint value = values[j];                                   \
        store;                                                          \
      }                                                                 \
    }                                                                   \
    for (size_t k = next; k < (end); ++k) {                             \
      const uint value = (load);                                        \
      store;                                                            \
    }                                                                   \
  }

// Looks at up to PICKS items from `first` on, with no branch to mispredict, and asks for their
// counters. Returns how many have keys below `bins`.
INLINE uint pick(__global const uint* keys, uint first, uint items, chunk_t bins,
                 __global const offset_t* ends, picks_t* picks) {
  const uint length = min(items - first, (uint)PICKS);
  const uint lowest = bins.begin, width = bins.end - bins.begin;
  keys += first;
  uint below = 0, inside = 0;
  VECTORISE
  for (uint j = 0; j < length; ++j) {
    below += keys[j] < lowest;
    inside += keys[j] - lowest < width;
    picks->keys[j] = keys[j];
    picks->items[j] = first + j;
  }
  size_t count = 0;
  IN_EIGHTS(inside > 0 && inside < length ? length : 0, keys[k], picks->keys[count] = value;
            picks->items[count] = first + k; count += value - lowest < width)
  for (size_t k = 0; width > 8192 && k < inside; ++k) PREFETCH(ends + picks->keys[k], true);
  picks->count = inside;
  return below;
}

__kernel WORK_GROUP void place(PLACE_PARAMETERS) {
  __local uint faults;
  const bound_t bound = BOUND_VALUES;
  const outputs_t outputs = OUTPUTS;
  if (!start_launch(&bound, verdicts, verdicts_offset, steps, &faults)) return;
  const uint items = item_count(&bound);
  __global uint* const keys = spare + spare_offset;
  if (steps & COUNTS)
    write_keys(INPUT(&bound), chunk_of_group(items, layout.cells, STRIP), keys, &outputs);
  if (!(steps & PLACES)) return;

  const chunk_t mine = chunk_of_group(layout.bins, layout.cells, 1);
  // Each holds its bin's count, then its start, and at last its end.
  __global offset_t* const ends = outputs.offsets + 1;
  picks_t picks;
  uint below = 0;
  if (get_group_id(0) == 0) outputs.offsets[0] = 0;
  for (size_t bin = mine.begin; bin < mine.end; ++bin) ends[bin] = 0;
  for (uint first = 0; first < items; first += PICKS) {
    below += pick(keys, first, items, mine, ends, &picks);
    IN_EIGHTS(picks.count, picks.keys[k], ++ends[value])
  }
#pragma unroll 4
  for (size_t bin = mine.begin; bin < mine.end; ++bin) {
    const uint count = ends[bin];
    ends[bin] = below;
    below += count;
  }
  for (uint first = 0; first < items; first += PICKS) {
    pick(keys, first, items, mine, ends, &picks);
    IN_EIGHTS(picks.count, ends[picks.keys[k]]++,
              put_item(&bound, &outputs, picks.items[k], picks.keys[k], value))
  }
}
