// What the work-items of a sub-group, its lanes, can do together without local memory. All of them
// must make each call. The library's kernels come here through parts/teams.cl, and users' kernels
// through work_group_library.cl. Where HAS_BALLOTS is 0, the compiler offers none of it.

#include "parts/basics.cl"

#define NO_SUB_GROUPS 0
#define PTX_SUB_GROUPS 1
#define AMD_SUB_GROUPS 2
#define INTEL_SUB_GROUPS 3
#define KHRONOS_SUB_GROUPS 4
#define SUB_GROUPS_WITHOUT_BALLOTS 5

// A bit for each lane.
#if TEAM_SIZE > 32
typedef ulong lanes_t;
#else
typedef uint lanes_t;
#endif

#if SUB_GROUPS == PTX_SUB_GROUPS
#define HAS_BALLOTS 1
#define LANE (LOCAL_ID % 32)
#define LANES_FIT true
// The last warp of a user's group may be short.
#define PRESENT_LANES        \
  (WORK_GROUP_SIZE % 32 == 0 \
       ? ~0u                 \
       : ~0u >> (32 - min((uint)(WORK_GROUP_SIZE - LOCAL_ID / 32 * 32), 32u)))

INLINE void lanes_barrier(void) { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

INLINE lanes_t lanes_where(uint holds) {
  uint lanes;
  asm volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, %2; }"
               : "=r"(lanes)
               : "r"(holds), "r"(PRESENT_LANES));
  return lanes;
}

// The lanes in which `bits` is zero if it is zero here, and not zero if it isn't.
INLINE lanes_t lanes_agreeing(uint bits) {
  uint lanes;
  asm volatile(
      "{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, %2;"
      "  @!set not.b32 %0, %0; }"
      : "=r"(lanes)
      : "r"(bits), "r"(PRESENT_LANES));
  return lanes;
}

// Of the lane that is `distance` lower, if there is one.
INLINE uint word_below(uint word, uint distance) {
  asm volatile("shfl.sync.up.b32 %0, %0, %1, 0, 0xffffffff;" : "+r"(word) : "r"(distance));
  return word;
}

// The sum over this lane and the lower ones, in 32 bits unless it `is_wide`.
INLINE ulong sum_through_lane(ulong sum, bool is_wide) {
  UNROLL
  for (uint distance = 1; distance < 32; distance *= 2) {
    ulong below = word_below(sum, distance);
    if (is_wide) below |= (ulong)word_below(sum >> 32, distance) << 32;
    if (LANE >= distance) sum += below;
  }
  return sum;
}

#elif __OPENCL_C_VERSION__ >= 200 || defined(cl_intel_subgroups)
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define HAS_BALLOTS 1
#define LANE get_sub_group_local_id()
#define LANES_FIT (get_max_sub_group_size() <= TEAM_SIZE)

INLINE void lanes_barrier(void) { sub_group_barrier(CLK_LOCAL_MEM_FENCE); }

INLINE lanes_t lanes_where(uint holds) {
#if SUB_GROUPS == AMD_SUB_GROUPS && defined(__AMDGCN__)
  const int is_not_equal = 33;
  return __builtin_amdgcn_uicmp(holds, 0, is_not_equal);
#elif SUB_GROUPS != SUB_GROUPS_WITHOUT_BALLOTS && defined(cl_khr_subgroup_ballot)
  const uint4 words = sub_group_ballot(holds != 0);
  return upsample(words.y, words.x);
#else
  return sub_group_reduce_add((lanes_t)(holds != 0) << LANE);
#endif
}

INLINE lanes_t lanes_agreeing(uint bits) {
  const lanes_t lanes = lanes_where(bits);
  return bits != 0 ? lanes : ~lanes;
}

INLINE ulong sum_through_lane(ulong sum, bool is_wide) {
  return is_wide ? sub_group_scan_inclusive_add(sum) : sub_group_scan_inclusive_add((uint)sum);
}

#else
#define HAS_BALLOTS 0
#endif

#if HAS_BALLOTS
// The lanes that take part and have the same low `bits` of `key` as this one.
INLINE lanes_t lanes_with_key(uint key, uint bits, bool takes_part) {
  lanes_t peers = lanes_where(takes_part);
  UNROLL
  for (uint bit = 0; bit < bits; ++bit) peers &= lanes_agreeing(key & 1u << bit);
  return peers;
}
#endif
