// Sorts each segment of one column, stably. -0 equals 0, and NaN and then masked items come last.

#ifndef HISTOCL_C_SORT_H
#define HISTOCL_C_SORT_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_sort_options {
  size_t struct_size;
  size_t max_items;
  size_t max_segments;
  const char* policy;
  histocl_bool caller_owns_scratch;
  histocl_bool descends;
} histocl_sort_options;

/// To sort the lists of a grouping, index the keys by its items, give them its offsets as segments,
/// and its items as the payload.
histocl_status histocl_plan_sort(const histocl_runtime* runtime, const histocl_dataset* keys,
                                 const histocl_sort_options* options, histocl_plan** plan);

typedef struct histocl_sort_output {
  size_t struct_size;
  /// Where each segment lies: its uint32 item numbers, or the payload, in the order of their keys.
  histocl_view values;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_sort_output;

histocl_status histocl_enqueue_sort(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_dataset* keys, const histocl_sort_output* output,
                                    cl_uint wait_count, const cl_event* waits, cl_event* event);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
