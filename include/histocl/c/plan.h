// What all plans share. A plan compiles once; enqueueing it never blocks or builds.
//
// Each enqueue ends as OpenCL's own do: with events to wait for, and NULL or a place for an event
// that the caller releases. Outputs are packed views of the caller's read-write buffers.
//
// In a plan's options, `max_items`, `max_bins` and `max_segments` are the most that it will take,
// by default those it is made with. `policy` is text such as "count.copies=4". With
// `caller_owns_scratch`, the plan needs histocl_plan_set_scratch() before its first enqueue.

#ifndef HISTOCL_C_PLAN_H
#define HISTOCL_C_PLAN_H

#include <histocl/c/axis.h>
#include <histocl/c/dataset.h>
#include <histocl/c/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_plan histocl_plan;

/// Calls that are already enqueued still complete.
void histocl_plan_release(histocl_plan* plan);

/// Where a plan got the keys that its explicit policy leaves out.
typedef histocl_enum histocl_policy_source;
enum {
  HISTOCL_FROM_NAMED_FILE = 0,
  HISTOCL_FROM_USER_FILE = 1,
  HISTOCL_FROM_BUILT_IN_DEVICE = 2,
  HISTOCL_FROM_BUILT_IN_ARCHITECTURE = 3,
  HISTOCL_FROM_BUILT_IN_VENDOR = 4,
  HISTOCL_FROM_DEVICE_LIMITS = 5
};

/// Its text is valid as long as the plan. What a kind of plan lacks is 0.
typedef struct histocl_plan_info {
  size_t struct_size;
  size_t max_items;
  size_t max_bins;
  size_t max_segments;
  size_t scratch_bytes;
  /// The values in use, defaults included.
  const char* policy;
  histocl_policy_source policy_source;
  /// The file that holds the tuning entry, or "".
  const char* policy_file;
  /// A line for each entry that the plan passed over, and each key that it ignored.
  const char* policy_notes;
  /// Whether a histogram searches sorted samples, and so can write `offsets`.
  histocl_bool searches;
  /// The uint32 elements of a container's `work`.
  size_t work_size;
  /// The one that a histogram uses, which with weights is never automatic.
  histocl_accumulation accumulation;
  /// The room that a grouping's `items` needs in any call.
  size_t max_entries;
  /// The room that a sparse plan's `keys` and `counts` need.
  size_t max_keys;
} histocl_plan_info;

histocl_status histocl_plan_describe(const histocl_plan* plan, histocl_plan_info* info);

/// The plan works in this packed view, of at least `scratch_bytes`, from now on.
histocl_status histocl_plan_set_scratch(histocl_plan* plan, histocl_view scratch);

/// For a plan with axes: the bins of the result for `dataset`, over all channels and segments.
histocl_status histocl_plan_cells(const histocl_plan* plan, const histocl_dataset* dataset,
                                  size_t* cells);

/// Takes other axes of the same kinds and outside rules, with up to `max_bins`. Nothing is built.
histocl_status histocl_plan_rebind_axes(histocl_plan* plan, size_t axis_count,
                                        histocl_axis* const* axes);

/// Some drivers finish compiling a kernel at its first launch. This has that happen now: it runs
/// the plan on `dataset` and on shorter parts of it, into outputs of its own. For a scan of
/// columns, give their histocl_dataset_points(), and for a container NULL. Blocks.
histocl_status histocl_warm_up(histocl_plan* plan, cl_command_queue queue,
                               const histocl_dataset* dataset, cl_uint wait_count,
                               const cl_event* waits);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
