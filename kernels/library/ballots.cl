// The part of the capability layer for work-groups of the user's shape: ballot() gives the lanes of
// this sub-group in which a condition holds. All of them must call it.

#include "library/group.cl"

// parameter HAS_SUB_GROUPS

#if HAS_INLINE_PTX
#define HAS_BALLOTS 1
#define BALLOT_FITS true
#define BALLOT_LANE (LOCAL_ID % 32)

INLINE ulong ballot(bool holds) {
  const uint lanes = min(WORK_GROUP_SIZE - LOCAL_ID / 32 * 32, 32u);
  uint votes;
  asm volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, %2; }"
               : "=r"(votes)
               : "r"((uint)holds), "r"(0xffffffffu >> (32 - lanes)));
  return votes;
}
#elif HAS_SUB_GROUPS && (__OPENCL_C_VERSION__ >= 200 || defined(cl_intel_subgroups))
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define HAS_BALLOTS 1
#define BALLOT_FITS (get_max_sub_group_size() <= 64)
#define BALLOT_LANE get_sub_group_local_id()

INLINE ulong ballot(bool holds) { return sub_group_reduce_add((ulong)holds << BALLOT_LANE); }
#else
#define HAS_BALLOTS 0
#endif
