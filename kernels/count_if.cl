// Counts the items that meet the conditions: in a register, then in local memory, then in the
// result.
// A group must have fewer than 2^32 items.

// parameter IS_PER_CORE

#include "parts/counts.cl"     // add_count()
#include "parts/tile_loop.cl"  // tally_own_part(), which brings each item to tally_item()

struct tally {
  uint matched;
};

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  tally->matched += meets_conditions(bound, item);
}

__kernel WORK_GROUP void count_matches(BOUND_PARAMETERS, __global count_t* count,
                                       ulong count_offset, __global ulong* ledger,
                                       ulong ledger_offset) {
  __local uint matched;
  const bound_t bound = BOUND_VALUES;
  if (get_local_id(0) == 0) matched = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {0};
  tally_own_part(&tally, INPUT(&bound));
  atomic_add(&matched, tally.matched);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) != 0) return;
  if (!ledger) add_count(count + count_offset, matched, true, bound.status);
#if HAS_LEDGER
  reset_status(&bound, ledger);
  if (ledger) add_through_ledger(ledger, matched, get_num_groups(0), count + count_offset);
#endif
}
