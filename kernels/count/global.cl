// Counts with global atomics, for more bins than local memory could hold in a few slices.
// Needs: counter_of(); 2 * CACHED_BINS words of local memory.
// Atomics on one address take turns, so each group first looks at a few samples and counts their
// bins in local memory: a hot bin is sure to be among them. Other bins are merged while they
// repeat.

struct tally {
  __global count_t* counts;
  __local const uint* cached_bins;
  __local uint* cached_counts;
  uint run_bin, run_length;
};

INLINE uint cache_entry(uint bin) { return mul_hi(bin * 2654435761u, (uint)CACHED_BINS); }

INLINE void tally_sample(tally_t* tally, const bound_t* bound, sample_t x) {
  const uint bin = counter_of(bound, x);
  if (bin == NO_SLOT) return;
  const uint entry = cache_entry(bin);
  if (tally->cached_bins[entry] == bin) {
    atomic_inc(tally->cached_counts + entry);
  } else if (bin == tally->run_bin) {
    ++tally->run_length;
  } else {
    flush_counter(bound, tally->counts, tally->run_bin, tally->run_length);
    tally->run_bin = bin;
    tally->run_length = 1;
  }
}

__kernel WORK_GROUP void count(BOUND_PARAMETERS, __global count_t* counts, ulong counts_offset) {
  __local uint cached_bins[CACHED_BINS], cached_counts[CACHED_BINS];
  const bound_t bound = BOUND_VALUES;
  const ulong items = item_count(&bound);
  const uint me = get_local_id(0);

  for (uint entry = me; entry < CACHED_BINS; entry += WORK_GROUP_SIZE) {
    cached_bins[entry] = NO_SLOT;
    cached_counts[entry] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const ulong spacing = max(items / CACHED_BINS, 1ul);
  for (uint k = me; k < min(items, (ulong)CACHED_BINS); k += WORK_GROUP_SIZE) {
    const uint bin = counter_of(&bound, load_sample(&bound, k * spacing));
    atomic_cmpxchg(cached_bins + cache_entry(bin), NO_SLOT, bin);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {counts + counts_offset, cached_bins, cached_counts, NO_SLOT, 0};
  tally_range(&tally, &bound, 0, items, get_global_id(0), get_global_size(0));
  flush_counter(&bound, tally.counts, tally.run_bin, tally.run_length);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint entry = me; entry < CACHED_BINS; entry += WORK_GROUP_SIZE) {
    flush_counter(&bound, tally.counts, cached_bins[entry], cached_counts[entry]);
  }
}
