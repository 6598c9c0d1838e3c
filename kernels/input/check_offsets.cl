// Looks for segment offsets that decrease or pass the input's end, in VERDICTS groups. As a call's
// first kernel, it also resets the status, unless that is to be kept.
// Needs: segment_start().

__kernel WORK_GROUP void check_offsets(BOUND_PARAMETERS, uint keeps_status, __global uint* verdicts,
                                       ulong verdicts_offset) {
  __local uint group_faults;
  const bound_t bound = BOUND_VALUES;
  if (bound.status && !keeps_status && get_global_id(0) == 0) *bound.status = 0;
  if (get_local_id(0) == 0) group_faults = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint segments = bound.segments_count;
  const chunk_t chunk = chunk_of_group(segments, VERDICTS, WORK_GROUP_SIZE);
  bool is_faulty = segment_start(&bound, segments) > item_count(&bound);
  for (uint s = chunk.begin + get_local_id(0); s < chunk.end; s += WORK_GROUP_SIZE) {
    is_faulty |= segment_start(&bound, s) > segment_start(&bound, s + 1);
  }
  if (is_faulty) atomic_or(&group_faults, 1);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) == 0) verdicts[verdicts_offset + get_group_id(0)] = group_faults;
}
