// Counts samples into counters in local memory, then adds them to the result.
// Needs: counter_of(); LOCAL_BINS * COPIES + 32 counters of local memory.
// Neighbouring work-items use different copies, so a hot bin doesn't serialise them. With more bins
// than fit, neighbouring groups read the same tiles and each keeps one slice of the bins.

// Samples that are dropped or in another slice go to one of 32 spare counters, which is cheaper
// than a branch around the atomic.
#define SPARE_COUNTERS 32

struct tally {
  __local uint* copy;
  uint first, spare;
};

INLINE void tally_sample(tally_t* tally, const bound_t* bound, sample_t x) {
  const uint counter = counter_of(bound, x);
  const bool always_fits = COUNTS_RAW_BYTES && LOCAL_BINS == 256;
  atomic_inc(tally->copy +
             (always_fits ? counter : min(counter - tally->first, tally->spare)) * COPIES);
}

__kernel WORK_GROUP void count(BOUND_PARAMETERS, __global count_t* counts, ulong counts_offset,
                               uint counter_count, uint slices) {
  __local uint counters[LOCAL_BINS * COPIES + SPARE_COUNTERS];
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0);
  const uint group = get_group_id(0);
  const uint slice_width = (counter_count + slices - 1) / slices;
  const uint first = min(group % slices * slice_width, counter_count);
  const uint width = min(slice_width, counter_count - first);
  tally_t tally = {counters + me % COPIES, first, width + me % SPARE_COUNTERS / COPIES};

  for (uint i = me; i < width * COPIES + SPARE_COUNTERS; i += WORK_GROUP_SIZE) counters[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_range(&tally, &bound, 0, item_count(&bound), group / slices * WORK_GROUP_SIZE + me,
              (uint)get_num_groups(0) / slices * WORK_GROUP_SIZE);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = me; bin < width; bin += WORK_GROUP_SIZE) {
    uint total = 0;
    // Each work-item starts at another copy, and so at another memory bank.
    for (uint copy = 0; copy < COPIES; ++copy)
      total += counters[bin * COPIES + (copy + me) % COPIES];
    flush_counter(&bound, counts + counts_offset, first + bin, total);
  }
}
