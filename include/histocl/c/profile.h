// What a call of a plan took, by the device's clock. A call's event times only its last kernel.

#ifndef HISTOCL_C_PROFILE_H
#define HISTOCL_C_PROFILE_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// While it is on, each kernel gets an event, and queues need CL_QUEUE_PROFILING_ENABLE.
histocl_status histocl_plan_set_profiling(histocl_plan* plan, histocl_bool is_on);

typedef struct histocl_profile histocl_profile;

/// Waits for the plan's latest call, which must have been enqueued while profiling was on.
histocl_status histocl_plan_last_profile(const histocl_plan* plan, histocl_profile** profile);

void histocl_profile_release(histocl_profile* profile);

/// One kernel of a call. It never grows.
typedef struct histocl_stage_time {
  /// Since the start of the call's first kernel.
  uint64_t start_nanoseconds;
  uint64_t duration_nanoseconds;
  /// For people to read: the kernels differ between devices, sizes and releases.
  const char* name;
} histocl_stage_time;

/// Its stages are valid as long as the profile.
typedef struct histocl_profile_info {
  size_t struct_size;
  const histocl_stage_time* stages;
  uint64_t stage_count;
  /// From the start of the first kernel to the end of the last, with the gaps between them.
  uint64_t device_nanoseconds;
} histocl_profile_info;

histocl_status histocl_profile_describe(const histocl_profile* profile, histocl_profile_info* info);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
