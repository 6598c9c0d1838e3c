// Counts the samples that match in a contiguous chunk on each core.
// Needs: matches(), which is 0 or 1; chunks of fewer than 2^32 samples.

__kernel WORK_GROUP void count_matches(BOUND_PARAMETERS, __global count_t* count,
                                       ulong count_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), 64);
  uint matched = 0;
  for (ulong i = chunk.begin; i < chunk.end; ++i)
    matched += matches(&bound, load_sample(&bound, i));
  add_count(count + count_offset, matched);
}
