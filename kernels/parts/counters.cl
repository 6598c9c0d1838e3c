// What a private counter stands for, and how it gets into the result. It stands for a slot of some
// channel or, for 8-bit samples, a raw value. That way bytes meet the axis 256 times per group, not
// once each.

#include "parts/axes.cl"
#include "parts/bands.cl"
#include "parts/cells.cl"
#include "parts/shares.cl"

// parameter COUNTS_RAW_BYTES
// parameter CAPACITY  The cells of one work-group, an even number.
#define CELL_WORDS ((ulong)CAPACITY * CELL_BYTES / 8)
// parameter COPIES  Neighbours use different copies, so a hot bin doesn't serialise them.

#define RAW_COUNTERS (256 * ALL_CHANNELS)
#if IS_TABLE
#define FIRST_RAW_COUNTER(channel) (256 * bound->channel)
#else
#define FIRST_RAW_COUNTER(channel) (256 * (channel))
#endif

#define TAKE_BYTE(field, its_channel) \
  if (channel == its_channel) byte = item.field;
#define MAP_BYTE(field, its_channel) \
  if (channel == its_channel) slot = OF(field, axis_slot)(bound, (OF(field, axis_sample_t))counter);

// Among one segment's counters, or NO_SLOT.
INLINE uint counter_of(const bound_t* bound, item_t item, uint channel) {
#if COUNTS_RAW_BYTES
  uchar byte = 0;
  FOR_EACH_AXIS(TAKE_BYTE)
  return meets_conditions(bound, item) ? FIRST_RAW_COUNTER(channel) + byte : NO_SLOT;
#else
  const uint slot = item_slot(bound, item, channel);
  return slot == NO_SLOT ? NO_SLOT : first_slot_of(bound, channel) + slot;
#endif
}

// The first counter that this pass wants.
INLINE uint first_counter(const pass_t* pass) {
  return IS_WEIGHTED && !COUNTS_RAW_BYTES ? pass->first_slot : 0;
}

#if COUNTS_RAW_BYTES
INLINE uint slot_of_raw_counter(const bound_t* bound, uint counter) {
#if IS_TABLE
  const bound_t selected = select_channel(bound, counter / 256);
  const uint channel = 0;
  bound = &selected;
#else
  const uint channel = counter / 256;
#endif
  uint slot = NO_SLOT;
  FOR_EACH_AXIS(MAP_BYTE)
  return slot == NO_SLOT ? NO_SLOT : first_slot_of(bound, channel) + slot;
}
#endif

// The pass's part of the counts or, with weights, its cells in scratch, whose counts are count_t.
typedef struct {
  const pass_t* pass;
  IN_GLOBAL(space_cells_t) cells;
  __global ulong* ledger;
} result_t;

// An even number, which keeps what follows aligned.
INLINE uint cells_of(const pass_t* pass) { return (pass->segments * pass->slots + 1) & ~1u; }

INLINE result_t result_at(__global uint* words, const pass_t* pass, __global ulong* ledger) {
#if IS_WEIGHTED
  const result_t result = {
      pass, IN_GLOBAL(space_cells_at)((__global ulong*)(words + BAND_WORDS), cells_of(pass))};
#else
  const result_t result = {pass, {words}, ledger};
#endif
  return result;
}

// Where the sums of a weighted pass's strays lie, or null if it has met none.
INLINE __global uint* strays_after(__global uint* words, const pass_t* pass) {
  if (!HAS_STRAYS || words[0] == 0) return 0;
  return (__global uint*)((__global count_t*)result_at(words, pass, 0).cells.counts +
                          cells_of(pass));
}

// `counter` runs on from segment to segment. An owner has all there is of it.
INLINE void flush_counter(const bound_t* bound, const result_t* result, uint counter, cell_t cell,
                          bool is_owner) {
  const pass_t* const pass = result->pass;
  __global count_t* const counts = (__global count_t*)result->cells.counts;
#if HAS_LEDGER && !COUNTS_RAW_BYTES
  if (result->ledger) {
    add_through_ledger(result->ledger + counter, cell.count, pass->shares, counts + counter);
    return;
  }
#endif
  if (!COUNTS_RAW_BYTES && is_owner) {
    IN_GLOBAL(space_store_totals)(result->cells, counter, cell);
    put_count(counts + counter, cell.count, pass->accumulates && !IS_WEIGHTED, bound->status);
    return;
  }
  if (cell.count == 0) return;
#if COUNTS_RAW_BYTES
  const uint slot = slot_of_raw_counter(bound, counter % RAW_COUNTERS) - pass->first_slot;
  if (slot >= pass->slots) return;
  counter = counter / RAW_COUNTERS * pass->slots + slot;
#endif
  IN_GLOBAL(space_merge_totals_atomically)(result->cells, counter, cell);
  add_count(counts + counter, cell.count, pass->may_wrap, bound->status);
}

#if IS_WEIGHTED
#if IS_EXACT
#include "parts/long_numbers.cl"
#endif

#include "parts/weight_finish.cl"  // for each weight
#if HAS_STRAYS
#include "parts/strays.cl"
#endif
#endif
