// Counts into counters that belong to the work-group, then adds them to the result.
// With more bins than fit, neighbouring groups read the same tiles and each keeps one slice of the
// bins. With fewer, a round takes as many segments as fit.

#define IS_PER_CORE 0
#define HAS_PRIVATE_COUNTERS 1

#include "parts/axes.cl"       // item_slot()
#include "parts/counters.cl"   // counter_of(), flush_counter()
#include "parts/packed.cl"     // increment_packed(), flush_packed()
#include "parts/tally.cl"      // tally_round(), which brings each item to add_to_counter()
#include "parts/tile_loop.cl"  // tally_items(), the loop under that

#if ADDS_ITEMS
#include "parts/single_items.cl"  // has_few_runs(), add_single_item()
#endif

typedef enum { BY_SLICES, ITEM_BY_ITEM, IN_WINDOW, PACKED } way_t;
#if HAS_WINDOWS
#include "parts/window.cl"  // find_way()
#endif

// parameter LIMITS_LANES  The compiler would choose more lanes than wide cells leave registers for.
#if LIMITS_LANES
#include "parts/teams.cl"  // WORK_GROUP, with a number of lanes
#endif

// parameter SLICE_BINS  CAPACITY is this times COPIES, and the spares.
// parameter HAS_SLICES
// parameter SPARE_COUNTERS
// parameter HAS_LOCAL_COUNTERS  With both, every other group has its counters in scratch.
// parameter HAS_GLOBAL_COUNTERS
// parameter SHUFFLES
// parameter FOLDED_SLOTS  With raw bytes and a ledger, the slots of the result.

#define FENCES (CLK_LOCAL_MEM_FENCE | (HAS_GLOBAL_COUNTERS ? CLK_GLOBAL_MEM_FENCE : 0))

struct target {
  bool is_local;
  IN_LOCAL(space_cells_t) in_local;
  IN_GLOBAL(space_cells_t) in_global;
  uint used;
  // With packed counters, the counts that they stand for.
  bool is_packed;
  __global count_t* counts;
};

// A table's channels often have equally many bins, and their hot bins would share a memory bank.
// This shuffles each 32 counters.
INLINE uint place_of(uint counter) {
  return (SHUFFLES ? counter ^ (counter >> 5 ^ counter >> 10) % 32 : counter) * COPIES;
}

// A count that is dropped or in another slice goes to a spare counter, which is cheaper than a
// branch around the atomic.
INLINE void add_to_counter(const target_t* target, const bound_t* bound, uint counter,
                           cell_t cell) {
  if (COUNTER_BITS < 32 && target->is_packed) {
    if (counter < target->used)
      increment_packed(target->in_local.counts, target->counts, target->used, counter);
    return;
  }
  if (SPARE_COUNTERS == 0 && !ALWAYS_FITS && counter >= target->used) return;
  if (target->is_local) {
    IN_LOCAL(space_merge_atomically)(target->in_local, place_of(counter), cell);
  } else {
    IN_GLOBAL(space_merge_atomically)(target->in_global, place_of(counter), cell);
  }
}

#if ADDS_ITEMS
INLINE void add_item(const target_t* target, const bound_t* bound, uint counter, item_t item) {
  if (ALWAYS_FITS || counter < target->used)
    add_single_item(bound, IN_LOCAL(space_cells_from)(target->in_local, place_of(counter)), item);
}
#endif

INLINE void clear_counters(const target_t* all, uint used) {
  const uint cells = min((used + (SHUFFLES ? 31 : 0)) * COPIES + SPARE_COUNTERS, (uint)CAPACITY);
  for (uint i = get_local_id(0); i < cells; i += WORK_GROUP_SIZE) {
    if (all->is_local) {
      IN_LOCAL(space_store)(all->in_local, i, empty_cell());
    } else {
      IN_GLOBAL(space_store)(all->in_global, i, empty_cell());
    }
  }
}

// Each work-item starts at another copy, and so at another memory bank.
INLINE cell_t merged_copies(const target_t* all, uint counter) {
  cell_t total = empty_cell();
  for (uint copy = 0; copy < COPIES; ++copy) {
    const uint i = place_of(counter) + (copy + get_local_id(0)) % COPIES;
    const cell_t cell = all->is_local ? IN_LOCAL(space_load)(all->in_local, i)
                                      : IN_GLOBAL(space_load)(all->in_global, i);
    total = copy == 0 ? cell : merged(total, cell);
  }
  return total;
}

INLINE void flush_round(const bound_t* bound, const result_t* result, const share_t* share,
                        const round_t* round, const target_t* all) {
  const pass_t* const pass = result->pass;
  const uint first = (round->first_segment - pass->first_segment) * pass->counters +
                     round->first_counter - first_counter(pass);
  const uint used = round->segments * round->width;
  // Only a round's first and last segment can be another share's too.
  uint owned_begin = used, owned_end = used;
  if (HAS_SEGMENTS && pass->owns_segments) {
    const uint last_segment = round->first_segment + round->segments - 1;
    owned_begin = is_owner(pass, share, round->first_segment) ? 0 : round->width;
    owned_end = max(is_owner(pass, share, last_segment) ? used : used - round->width, owned_begin);
  }
  for (uint k = get_local_id(0); k < owned_begin + (used - owned_end); k += WORK_GROUP_SIZE) {
    const uint counter = k < owned_begin ? k : k - owned_begin + owned_end;
    flush_counter(bound, result, first + counter, merged_copies(all, counter), false);
  }
  if (!HAS_SEGMENTS) return;
  // Short segments spend most of their time here.
  const bool only_stores = !IS_WEIGHTED && !pass->accumulates;
  __global count_t* const counts = (__global count_t*)result->cells.counts + first;
  uint k = owned_begin + get_local_id(0);
  for (; only_stores && k < owned_end; k += WORK_GROUP_SIZE)
    counts[k] = merged_copies(all, k).count;
  for (; k < owned_end; k += WORK_GROUP_SIZE) {
    flush_counter(bound, result, first + k, merged_copies(all, k), true);
  }
}

#if FOLDED_SLOTS > 0
// A ledger's entry needs one visit from each share, however many raw values its slot has.
INLINE void fold_raw_counters(const bound_t* bound, const result_t* result, const target_t* all,
                              __local uint* folded) {
  const uint me = get_local_id(0), slots = result->ledger ? result->pass->slots : 0;
  for (uint counter = me; slots > 0 && counter < RAW_COUNTERS; counter += WORK_GROUP_SIZE) {
    const uint slot = slot_of_raw_counter(bound, counter);
    if (slot < slots) atomic_add(folded + slot, merged_copies(all, counter).count);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint slot = me; slot < slots; slot += WORK_GROUP_SIZE) {
    add_through_ledger(result->ledger + slot, folded[slot], result->pass->shares,
                       (__global count_t*)result->cells.counts + slot);
  }
}
#endif

// Each way has a loop of its own, so that none has the others' tests.
INLINE void tally_slice(INPUT_PARAMETERS, const target_t* all, const target_t* mine, share_t share,
                        round_t round, const result_t* result, uint slice, way_t way) {
  if (ADDS_ITEMS && MERGES_RUNS && way == ITEM_BY_ITEM) {
    round.has_few_runs = true;
    tally_round(INPUT(bound), mine, &share, &round);
    return;
  }
  if (!HAS_WINDOWS || way == BY_SLICES) {
    tally_round(INPUT(bound), mine, &share, &round);
    return;
  }
  share.first_worker = slice * WORK_GROUP_SIZE;
  share.workers = result->pass->slices * WORK_GROUP_SIZE;
  if (COUNTER_BITS < 32 && way == PACKED) {
    const target_t packed = {.in_local = all->in_local,
                             .used = round.width,
                             .is_packed = true,
                             .counts = (__global count_t*)result->cells.counts};
    tally_round(INPUT(bound), &packed, &share, &round);
  } else {
    round.overflow = result;
    tally_round(INPUT(bound), mine, &share, &round);
  }
}

// PoCL 5.0 crashes on that choice. So it goes every way that there is, all but one with no items.
#define GO_THROUGH(exists, tried)                                               \
  if (exists) {                                                                 \
    round_t own = round;                                                        \
    if (way != tried) own.end = own.begin;                                      \
    tally_slice(INPUT(&bound), &all, &mine, share, own, &result, slice, tried); \
    REJOIN();                                                                   \
  }

__kernel WORK_GROUP void count(COUNT_PARAMETERS) {
  __local histocl_word_t memory[HAS_LOCAL_COUNTERS ? CELL_WORDS : 1];
  __local uint folded[FOLDED_SLOTS + 1];
  __local boundaries_t boundaries;
#if HAS_WINDOWS
  __local findings_t findings;
#endif
  if (!HAS_SLICES) pass.slices = 1;
  bound_t bound = BOUND_VALUES;
  take_bands(&bound, result_words + result_offset);
  const result_t result = result_at(result_words + result_offset, &pass, ledger);
#if HAS_LEDGER
  reset_status(&bound, ledger);
#endif
  const uint me = get_local_id(0);
  const uint slice = (uint)get_group_id(0) % pass.slices,
             crew = (uint)get_group_id(0) / pass.slices;
  const target_t all = {
      HAS_LOCAL_COUNTERS && (!HAS_GLOBAL_COUNTERS || crew % 2 == 0),
      IN_LOCAL(space_cells_at)((__local ulong*)memory, CAPACITY),
      IN_GLOBAL(space_cells_at)(
          scratch + scratch_offset + get_group_id(0) * CELL_WORDS * HAS_GLOBAL_COUNTERS, CAPACITY)};
  target_t mine = {all.is_local, IN_LOCAL(space_cells_from)(all.in_local, me % COPIES),
                   IN_GLOBAL(space_cells_from)(all.in_global, me % COPIES)};

  const uint slice_width = (pass.counters + pass.slices - 1) / pass.slices;
  const uint first = min(slice * slice_width, pass.counters);
  const uint segments_per_round = pass.slices == 1 ? SLICE_BINS / slice_width : 1;

  const uint shares = OFFSETS_ARE_GOOD(bound.status) ? pass.shares : 0;
  // Between rounds the counters' memory is free.
  for (uint number = crew; number < shares;
       number = next_share(&pass, number, cursors + cursors_offset + slice * STEALS_WORK,
                           (__local uint*)memory)) {
    const share_t share = share_of(&bound, &pass, number, &boundaries);
    uint window = 0;
#if HAS_WINDOWS
    way_t way = find_way(INPUT(&bound), &pass, &share, slice_width, &findings,
                         (__local uint*)memory, &window);
#else
    way_t way = BY_SLICES;
#endif
#if ADDS_ITEMS
    if (MERGES_RUNS && has_few_runs(INPUT(&bound), &share, (__local uint*)memory) &&
        way == BY_SLICES)
      way = ITEM_BY_ITEM;
#endif
    round_t round = {.first_counter = first_counter(&pass), .width = pass.counters};
    if (way != PACKED) {
      round.first_counter += way == IN_WINDOW ? window : first;
      round.width = way == IN_WINDOW ? slice_width : min(slice_width, pass.counters - first);
    }
    for (uint segment = share.first_segment; segment <= share.last_segment;
         segment += round.segments) {
      round.first_segment = segment;
      round.segments = HAS_SEGMENTS ? min(segments_per_round, share.last_segment + 1 - segment) : 1;
      round.begin = max(segment_start(&bound, segment), share.begin);
      round.end = min(segment_start(&bound, segment + round.segments), share.end);
      mine.used = round.segments * round.width;
      round.spare = ALWAYS_FITS ? 0 : mine.used + (SPARE_COUNTERS ? me % 32 / COPIES : 0);

      clear_counters(&all, mine.used);
      for (uint slot = me; slot < FOLDED_SLOTS; slot += WORK_GROUP_SIZE) folded[slot] = 0;
      barrier(FENCES);
#if IS_POCL
      GO_THROUGH(true, BY_SLICES)
      GO_THROUGH(ADDS_ITEMS && MERGES_RUNS, ITEM_BY_ITEM)
      GO_THROUGH(HAS_WINDOWS, IN_WINDOW)
      GO_THROUGH(COUNTER_BITS < 32, PACKED)
#else
      tally_slice(INPUT(&bound), &all, &mine, share, round, &result, slice, way);
#endif
      barrier(FENCES);
#if FOLDED_SLOTS > 0
      fold_raw_counters(&bound, &result, &all, folded);
#endif
      if (COUNTER_BITS < 32 && IS_NEEDED(way == PACKED)) {
        flush_packed((__local uint*)memory, (__global count_t*)result.cells.counts,
                     way == PACKED ? round.width : 0);
        REJOIN();
        if (way == PACKED) round.width = 0;
      }
      if (IS_NEEDED(way != PACKED) && (FOLDED_SLOTS == 0 || !ledger))
        flush_round(&bound, &result, &share, &round, &all);
      // Even after the last round: PoCL 3.1 runs a loop that no barrier follows for all or none.
      barrier(FENCES);
    }
  }
}
