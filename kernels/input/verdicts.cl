// Kernels that write outputs first ask what check_offsets() found: one word from each of its
// groups, which saves a launch to clear a shared one.
// Needs: HAS_VERDICTS, VERDICTS.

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
