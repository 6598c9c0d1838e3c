// What a count kernel is asked to do, and how its work is cut into shares.

#include "parts/counts.cl"
#include "parts/offsets_check.cl"
#include "parts/probes.cl"

// parameter STEALS_WORK
// parameter REPEATS_SHARES  There may be fewer groups than shares.
// parameter HAS_WINDOWS  See parts/window.cl.

#if STEALS_WORK
#include "parts/clear.cl"  // for the cursors
#endif

// As count_pass in detail/stages/count.hpp. One pass covers the whole result unless its totals
// would pass the scratch cap; then it covers some whole segments, or some slots of one.
typedef struct {
  uint first_segment, segments, first_slot, slots;
  // Private counters for each segment; a group keeps one of `slices` slices of them.
  uint counters, slices;
  uint shares;
  uint accumulates, may_wrap, owns_segments;
} pass_t;

#define COUNT_PARAMETERS                                                                          \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, pass_t pass, __global uint *result_words,                 \
      ulong result_offset, __global uint *cursors, ulong cursors_offset, __global ulong *scratch, \
      ulong scratch_offset, __global ulong *ledger, ulong ledger_offset

// Some items, fewer than 2^32, and the segments that they touch. Neighbouring shares have a
// segment in common. With no segments or windows, work-groups share all items and each takes a
// stripe.
typedef struct {
  uint first_segment, last_segment;
  ulong begin, end;
  uint first_worker, workers;
} share_t;

// A segment costs its items and its counters, so that long and empty ones are both shared fairly.
INLINE ulong cost_before(const bound_t* bound, const pass_t* pass, uint segment) {
  return segment_start(bound, segment) +
         (ulong)segment * (HAS_PRIVATE_COUNTERS ? pass->counters : 1);
}

// Where share `number` starts: returns the segment, and gives the item.
INLINE uint share_boundary(const bound_t* bound, const pass_t* pass, uint number, ulong* item) {
  uint first = pass->first_segment, end = first + pass->segments;
  const ulong lowest = cost_before(bound, pass, first), highest = cost_before(bound, pass, end);
  const ulong cost =
      min(lowest + (highest - lowest + pass->shares - 1) / pass->shares * number, highest);
  // Seven loads at a time, since every group waits for this before it can start.
  while (end - first > 1) {
    const uint step = (end - first + 7) / 8;
    uint reached = 0;
    UNROLL
    for (uint k = 1; k < 8; ++k) {
      reached +=
          (first + k * step < end) & (cost_before(bound, pass, min(first + k * step, end)) <= cost);
    }
    first += reached * step;
    end = min(first + step, end);
  }
  *item = min(segment_start(bound, first) + (cost - cost_before(bound, pass, first)),
              segment_start(bound, first + 1));
  return first;
}

typedef struct {
  ulong items[2];
  uint segments[2];
} boundaries_t;

// The starts of two shares. The searches would keep a compute unit busy if every work-item made
// them. The whole group calls it, and a barrier must come before the next call.
INLINE void find_boundaries(const bound_t* bound, const pass_t* pass, uint first, uint second,
                            __local boundaries_t* found) {
  for (uint k = get_local_id(0); k < 2; k += WORK_GROUP_SIZE) {
    ulong item;
    found->segments[k] = share_boundary(bound, pass, k == 0 ? first : second, &item);
    found->items[k] = item;
  }
#if !IS_PER_CORE
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

INLINE share_t share_of(const bound_t* bound, const pass_t* pass, uint number,
                        __local boundaries_t* found) {
#if HAS_SEGMENTS || IS_PER_CORE
  find_boundaries(bound, pass, number, number + 1, found);
  const share_t share = {
      found->segments[0], found->segments[1], found->items[0], found->items[1], 0, WORK_GROUP_SIZE};
#elif HAS_WINDOWS
  const ulong items = item_count(bound), length = (items / pass->shares / 256 + 1) * 256;
  const share_t share = {.begin = min(number * length, items),
                         .end = min((number + 1) * length, items),
                         .workers = WORK_GROUP_SIZE};
#else
  const share_t share = {.end = item_count(bound),
                         .first_worker = number * WORK_GROUP_SIZE,
                         .workers = pass->shares * WORK_GROUP_SIZE};
#endif
  return share;
}

// Whether no other share writes this segment's counts.
INLINE bool is_owner(const pass_t* pass, const share_t* share, uint segment) {
  return HAS_SEGMENTS && pass->owns_segments && segment > share->first_segment &&
         segment < share->last_segment;
}

// Each group starts with a share of its own. Under work stealing it then takes the next that
// nobody has, through `taken`; the whole group must call this, after a barrier.
INLINE uint next_share(const pass_t* pass, uint number, __global uint* cursor,
                       __local uint* taken) {
  const uint crews = get_num_groups(0) / pass->slices;
#if STEALS_WORK
  if (get_local_id(0) == 0) *taken = crews + atomic_inc(cursor);
  barrier(CLK_LOCAL_MEM_FENCE);
  number = *taken;
  barrier(CLK_LOCAL_MEM_FENCE);
  return number;
#else
  return REPEATS_SHARES ? number + crews : UINT_MAX;
#endif
}

// parameter CLEARS_SEGMENTS
#if CLEARS_SEGMENTS
// Zeroes a batch's counts, unless its offsets are bad. Where shares write the segments that they
// own outright, only those that two shares have in common need it: group `g` takes boundary `g`.
__kernel WORK_GROUP void clear_segments(BOUND_PARAMETERS, VERDICT_PARAMETERS, pass_t pass,
                                        __global count_t* counts, ulong counts_offset) {
  __local boundaries_t found;
  const bound_t bound = BOUND_VALUES;
  const uint boundary = get_group_id(0);
  if (!OFFSETS_ARE_GOOD(bound.status) || pass.shares == 0) return;
  find_boundaries(&bound, &pass, max(boundary, 1u) - 1, boundary, &found);

  chunk_t chunk = chunk_of_group((ulong)pass.segments * pass.slots, get_num_groups(0), 64);
  if (pass.owns_segments) {
    const bool is_new = boundary == 0 || found.segments[1] != found.segments[0];
    chunk.begin = (ulong)found.segments[1] * pass.slots;
    chunk.end = chunk.begin + (is_new ? pass.slots : 0);
  }
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    counts[counts_offset + i] = 0;
  }
  REJOIN();
}
#endif
