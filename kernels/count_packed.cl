// As count.cl, for a plain histogram of many bins: narrow counters let a slice hold more of them.

#define IS_PER_CORE 0
#define HAS_PRIVATE_COUNTERS 1

#include "parts/packed.cl"  // add_packed(), flush_packed()
#include "parts/tally.cl"   // tally_round(), which brings each item to add_to_counter()

struct target {
  narrow_counters_t counters;
  uint used;
};

INLINE void add_to_counter(const target_t* target, const bound_t* bound, uint counter,
                           cell_t cell) {
  if (counter < target->used) add_packed(&target->counters, counter, cell.count);
}

// `scratch` is the balance of wraps.
__kernel WORK_GROUP void count(COUNT_PARAMETERS) {
  __local uint words[PACKED_WORDS], taken;
  __local boundaries_t boundaries;
  const bound_t bound = BOUND_VALUES;
  const uint slice = (uint)get_group_id(0) % pass.slices;
  const uint slice_width = (pass.counters + pass.slices - 1) / pass.slices;
  const uint first = min(slice * slice_width, pass.counters);
  const uint width = min(slice_width, pass.counters - first);
  const target_t target = {{words, (__global count_t*)(result_words + result_offset) + first, width,
                            pass.may_wrap, (__global uint*)(scratch + scratch_offset)},
                           width};

  for (uint number = (uint)get_group_id(0) / pass.slices; number < pass.shares;
       number = next_share(&pass, number, cursors + cursors_offset + slice * STEALS_WORK, &taken)) {
    const share_t share = share_of(&bound, &pass, number, &boundaries);
    const round_t round = {0, 1, share.begin, share.end, first, width, width};
    clear_packed(&target.counters);
    barrier(CLK_LOCAL_MEM_FENCE);
    tally_round(INPUT(&bound), &target, &share, &round);
    barrier(CLK_LOCAL_MEM_FENCE);
    flush_packed(&target.counters);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
