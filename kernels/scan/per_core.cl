// A scan in two launches, with a contiguous chunk on each core: its total, then its scan.
// Needs: load_sample(), combine().

#define GRANULE 64

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  if (reset && get_global_id(0) == 0) reset[reset_offset] = 0;
  const chunk_t chunk = chunk_to_reduce(&bound, GRANULE);
  scan_t total = chunk.begin < chunk.end ? load_sample(&bound, chunk.begin) : 0;
  VECTORISE
  for (ulong i = chunk.begin + 1; i < chunk.end; ++i) {
    total = combine(&bound, total, load_sample(&bound, i));
  }
  totals[totals_offset + get_group_id(0)] = total;
}

__kernel WORK_GROUP void scan_chunks(BOUND_PARAMETERS, __global const scan_t* totals,
                                     ulong totals_offset, __global scan_t* output,
                                     ulong output_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), GRANULE);
  carry_t carry = initial_carry(&bound);
  for (uint earlier = 0; earlier < get_group_id(0); ++earlier) {
    carry = carry_on(&bound, carry, totals[totals_offset + earlier]);
  }
  for (ulong i = chunk.begin; i < chunk.end; ++i) {
    const carry_t next = carry_on(&bound, carry, load_sample(&bound, i));
    output[output_offset + i] = IS_EXCLUSIVE ? carry.value : next.value;
    carry = next;
  }
}
