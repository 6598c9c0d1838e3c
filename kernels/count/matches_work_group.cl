// Counts the samples that match: in a register, then in local memory, then in the result.
// Needs: matches(), which is 0 or 1.

struct tally {
  uint matched;
};

INLINE void tally_sample(tally_t* tally, const bound_t* bound, sample_t x) {
  tally->matched += matches(bound, x);
}

__kernel WORK_GROUP void count_matches(BOUND_PARAMETERS, __global count_t* count,
                                       ulong count_offset) {
  __local uint matched;
  const bound_t bound = BOUND_VALUES;
  if (get_local_id(0) == 0) matched = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {0};
  tally_range(&tally, &bound, 0, item_count(&bound), get_global_id(0), get_global_size(0));
  atomic_add(&matched, tally.matched);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) == 0) add_count(count + count_offset, matched);
}
