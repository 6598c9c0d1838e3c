// A team is TEAM_SIZE consecutive work-items, which rank and add up their items together. With
// HAS_SUB_GROUPS it is a sub-group. Otherwise it meets in local memory, at the whole group's
// barriers, so every work-item of the group must reach a team's calls.

#include "parts/basics.cl"

#define TEAMS (WORK_GROUP_SIZE / TEAM_SIZE)

#if HAS_SUB_GROUPS
#include "parts/sub_groups.cl"
#define team_barrier lanes_barrier

// Intel's compilers choose a size for each kernel. For others, the host asks the built kernel.
#if SUB_GROUPS == INTEL_SUB_GROUPS
#undef WORK_GROUP
#define WORK_GROUP \
  __attribute__((reqd_work_group_size(WORK_GROUP_SIZE, 1, 1), intel_reqd_sub_group_size(TEAM_SIZE)))
// Its teams are small, and a loop over so many would spill registers if unrolled.
#define UNROLL_TEAMS NO_UNROLL
#else
#define UNROLL_TEAMS UNROLL
#endif
#else
typedef uint lanes_t;
#define team_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#endif
