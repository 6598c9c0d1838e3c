// Segment offsets come from the caller's device memory, and may be anything. check_offsets() looks
// at them first, and kernels that write outputs ask what it found: one word from each of its
// groups, which saves a launch to clear a shared one.

#include "parts/items.cl"

// parameter HAS_VERDICTS  Some program of the call has check_offsets().
// parameter VERDICTS  Its groups.

#define VERDICT_PARAMETERS __global const uint *verdicts, ulong verdicts_offset
#define OFFSETS_ARE_GOOD(status) offsets_are_good(verdicts, verdicts_offset, status)

INLINE bool offsets_are_good(VERDICT_PARAMETERS, __global uint* status) {
  uint4 faults = 0;
  for (uint k = 0; HAS_VERDICTS && k < VERDICTS / 4; ++k) {
    faults |= ((__global const uint4*)(verdicts + verdicts_offset))[k];
  }
  const bool are_good = (faults.x | faults.y | faults.z | faults.w) == 0;
  if (!are_good && get_global_id(0) == 0) histocl_report_fault(status, HISTOCL_BAD_OFFSETS);
  return are_good;
}

#if HAS_OFFSETS
// Looks for offsets that decrease or pass the input's end. As a call's first kernel, it also resets
// the status, unless that is to be kept.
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
#endif
