// Counts a contiguous share on each core into private counters, with no atomics in the loop.
// Consecutive items use different copies, so a hot bin doesn't wait for its own last increment.

#define IS_PER_CORE 1
#define HAS_PRIVATE_COUNTERS 1

#include "parts/counters.cl"     // counter_of(), flush_counter()
#include "parts/strip_slots.cl"  // find_slots()

// parameter ROW  The cells of one copy, with a spare for dropped items.
// parameter MERGES_ROWS  The counters are left in scratch, for merge_rows().
// parameter OVERLAPS
#if OVERLAPS
#include "parts/overlapped.cl"  // count_whole_strips()
#endif

#if IS_WEIGHTED
#include "parts/strip_cells.cl"  // find_cells(), count_cells()
#else
typedef uint strip_cells_t;
#endif

// Dropped items get the spare, which follows the pass's counters.
INLINE void find_counters(INPUT_PARAMETERS, const pass_t* pass, strip_t strip, uint channel,
                          uint* counters, plain_t* were_plain) {
  if (COUNTS_RAW_BYTES) {
    VECTORISE
    for (uint j = 0; j < strip.length; ++j)
      counters[j] = min(counter_of(bound, ITEM_OF_STRIP(strip, j), channel), (uint)RAW_COUNTERS);
    return;
  }
  if (CHANNELS == 1 && !IS_TABLE && !IS_WEIGHTED) {
    find_slots(INPUT(bound), strip, channel, pass->counters, counters, were_plain);
    return;
  }
  find_slots(INPUT(bound), strip, channel, NO_SLOT, counters, were_plain);
  const uint shift = first_slot_of(bound, channel) - first_counter(pass);
  VECTORISE
  for (uint j = 0; j < strip.length; ++j) {
    const uint counter = counters[j] + shift;
    counters[j] =
        ((counters[j] != NO_SLOT) & (counter < pass->counters)) ? counter : pass->counters;
  }
}

#if IS_WEIGHTED
INLINE void count_channels(INPUT_PARAMETERS, const pass_t* pass, IN_GLOBAL(space_cells_t) cells,
                           strip_t strip, plain_t* were_plain, strip_cells_t* own, bool is_first) {
  uint counters[STRIP];
  prefetch_strip(bound, strip);
  if (is_first || WEIGHTS_DIFFER) find_cells(INPUT(bound), strip, own);
  UNROLL
  for (uint channel = 0; channel < CHANNELS; ++channel) {
    find_counters(INPUT(bound), pass, strip, channel, counters, were_plain);
    count_cells(cells, counters, own, strip.length);
  }
}
#else
INLINE void count_item(INPUT_PARAMETERS, __global uint* row, strip_t strip, size_t j,
                       uint counters[CHANNELS][STRIP]) {
  const item_t item = ITEM_OF_STRIP(strip, j);
  UNROLL
  for (uint channel = 0; channel < CHANNELS; ++channel) {
    ++row[COUNTS_RAW_BYTES ? min(counter_of(bound, item, channel), (uint)RAW_COUNTERS)
                           : counters[channel][j]];
  }
}

INLINE void count_channels(INPUT_PARAMETERS, const pass_t* pass, IN_GLOBAL(space_cells_t) cells,
                           strip_t strip, plain_t* were_plain, strip_cells_t* own, bool is_first) {
  uint counters[CHANNELS][STRIP];
  prefetch_strip(bound, strip);
  UNROLL
  for (uint channel = 0; !COUNTS_RAW_BYTES && channel < CHANNELS; ++channel) {
    find_counters(INPUT(bound), pass, strip, channel, counters[channel], were_plain);
  }
  // Unrolling pays only while an item is little work.
  enum { UNROLLED = CHANNELS > 1 || COPIES > 8 ? COPIES : 8 };
  size_t j = 0;
  for (; j + UNROLLED <= strip.length; j += UNROLLED) {
    UNROLL
    for (uint k = 0; k < UNROLLED; ++k)
      count_item(INPUT(bound), cells.counts + k % COPIES * ROW, strip, j + k, counters);
  }
  for (; j < strip.length; ++j) count_item(INPUT(bound), cells.counts, strip, j, counters);
}
#endif

// A table's strip stays in the cache while its channels take turns.
INLINE void count_strip(INPUT_PARAMETERS, const pass_t* pass, IN_GLOBAL(space_cells_t) cells,
                        strip_t strip, plain_t* were_plain) {
  strip_cells_t own;
#if IS_TABLE
  for (uint channel = 0; channel < ALL_CHANNELS; ++channel) {
    const bound_t selected = select_channel(bound, channel);
    count_channels(INPUT(&selected), pass, cells, strip, were_plain, &own, channel == 0);
  }
#else
  count_channels(INPUT(bound), pass, cells, strip, were_plain, &own, true);
#endif
}

INLINE void count_items(INPUT_PARAMETERS, const pass_t* pass, IN_GLOBAL(space_cells_t) cells,
                        ulong begin, ulong end, plain_t* were_plain) {
  while (begin < end) {
    strip_t strip = {begin, row_of(bound, begin), STRIP};
    begin = end_of_row(bound, strip.row, end);
    // Whole strips come first, with a length that the compiler knows.
#if OVERLAPS
    count_whole_strips(INPUT(bound), &strip, begin, pass->counters, cells.counts);
#else
    for (; strip.first + STRIP <= begin; strip.first += STRIP) {
      count_strip(INPUT(bound), pass, cells, strip, were_plain);
    }
#endif
    strip.length = begin - strip.first;
    count_strip(INPUT(bound), pass, cells, strip, were_plain);
  }
}

INLINE void flush_segment(const bound_t* bound, const result_t* result,
                          IN_GLOBAL(space_cells_t) cells, uint segment, bool is_owner) {
  const pass_t* const pass = result->pass;
  const uint first = (segment - pass->first_segment) * pass->counters;
  // In loops of their own, which become vector instructions.
  for (uint copy = 1; copy < COPIES; ++copy) {
    const IN_GLOBAL(space_cells_t) row = IN_GLOBAL(space_cells_from)(cells, copy * ROW);
    VECTORISE
    for (uint k = 0; k < pass->counters; ++k) {
      IN_GLOBAL(space_store)
      (cells, k, merged(IN_GLOBAL(space_load)(cells, k), IN_GLOBAL(space_load)(row, k)));
    }
  }
  if (MERGES_ROWS) return;
  if (is_owner && !IS_WEIGHTED && !pass->accumulates) {
    __global count_t* const counts = (__global count_t*)result->cells.counts + first;
    for (uint k = 0; k < pass->counters; ++k) counts[k] = cells.counts[k];
    return;
  }
  for (uint k = 0; k < pass->counters; ++k) {
    flush_counter(bound, result, first + k, IN_GLOBAL(space_load)(cells, k), is_owner);
  }
}

__kernel WORK_GROUP void count(COUNT_PARAMETERS) {
  __local boundaries_t boundaries;
  bound_t bound = BOUND_VALUES;
  take_bands(&bound, result_words + result_offset);
  const result_t result = result_at(result_words + result_offset, &pass, ledger);
#if HAS_LEDGER
  reset_status(&bound, ledger);
#endif
  const IN_GLOBAL(space_cells_t) cells =
      IN_GLOBAL(space_cells_at)(scratch + scratch_offset + get_group_id(0) * CELL_WORDS, CAPACITY);
  plain_t were_plain = {true};
#if OVERLAPS
  for (uint k = 0; k < COPIES * HOT_SPARES; ++k) {
    cells.counts[k / HOT_SPARES * ROW + pass.counters + 1 + k % HOT_SPARES] = 0;
  }
#endif

  const uint shares = OFFSETS_ARE_GOOD(bound.status) ? pass.shares : 0;
  const uint cores = get_num_groups(0);
  for (uint number = get_group_id(0); number < shares;
       number = STEALS_WORK ? cores + atomic_inc(cursors + cursors_offset) : number + cores) {
    const share_t share = share_of(&bound, &pass, number, &boundaries);
    for (uint segment = share.first_segment; segment <= share.last_segment; ++segment) {
      for (uint copy = 0; copy < COPIES; ++copy) {
        const IN_GLOBAL(space_cells_t) row = IN_GLOBAL(space_cells_from)(cells, copy * ROW);
        for (uint k = 0; k <= pass.counters; ++k) IN_GLOBAL(space_store)(row, k, empty_cell());
      }
#if OVERLAPS
      clear_low_bytes(cells.counts, pass.counters);
#endif
      count_items(INPUT(&bound), &pass, cells, max(segment_start(&bound, segment), share.begin),
                  min(segment_start(&bound, segment + 1), share.end), &were_plain);
#if OVERLAPS
      add_low_bytes(cells.counts, pass.counters);
#endif
      flush_segment(&bound, &result, cells, segment, is_owner(&pass, &share, segment));
    }
  }
}

#if MERGES_ROWS
// Adds up the counters that each core has left in scratch. With many bins, that is quicker than an
// atomic for each from every core, and the counts need no clearing.
// Each core has had one share, in one segment with no weights.
#define BLOCK 256

__kernel WORK_GROUP void merge_rows(__global uint* status, ulong status_offset, pass_t pass,
                                    __global ulong* scratch, ulong scratch_offset,
                                    __global count_t* counts, ulong counts_offset) {
  const chunk_t chunk = chunk_of_group(pass.slots, get_num_groups(0), BLOCK);
  for (ulong first = chunk.begin; first < chunk.end; first += BLOCK) {
    const size_t length = min(chunk.end - first, (ulong)BLOCK);
    count_t totals[BLOCK] = {0};
    for (ulong core = 0; core < pass.shares; ++core) {
      __global const uint* const row =
          IN_GLOBAL(space_cells_at)(scratch + scratch_offset + core * CELL_WORDS, CAPACITY).counts +
          first;
      VECTORISE
      for (size_t k = 0; k < length; ++k) totals[k] += row[k];
    }
    for (size_t k = 0; k < length; ++k) {
      put_count(counts + counts_offset + first + k, totals[k], pass.accumulates,
                status ? status + status_offset : 0);
    }
  }
}
#endif
