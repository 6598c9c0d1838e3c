// Zeroes a batch's counts, unless its offsets are bad. Where shares write the segments that they
// own outright, only those that two shares have in common need it: group `g` takes boundary `g`.

__kernel WORK_GROUP void clear_segments(BOUND_PARAMETERS, VERDICT_PARAMETERS, pass_t pass,
                                        __global count_t* counts, ulong counts_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;

  chunk_t chunk = chunk_of_group((ulong)pass.segments * pass.slots, get_num_groups(0), 64);
  if (pass.owns_segments) {
    ulong item;
    const uint boundary = get_group_id(0);
    const uint segment = share_boundary(&bound, &pass, boundary, &item);
    const uint before = share_boundary(&bound, &pass, max(boundary, 1u) - 1, &item);
    if (boundary > 0 && segment == before) return;
    chunk.begin = (ulong)segment * pass.slots;
    chunk.end = chunk.begin + pass.slots;
  }
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    counts[counts_offset + i] = 0;
  }
}
