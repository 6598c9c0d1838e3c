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
