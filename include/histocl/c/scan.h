// Running sums of one column, or the same with any associative function.

#ifndef HISTOCL_C_SCAN_H
#define HISTOCL_C_SCAN_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// What a scan computes. NULL is an inclusive sum.
typedef struct histocl_scan_rule {
  size_t struct_size;
  /// Output `i` leaves input `i` out, and starts from `initial`.
  histocl_bool is_exclusive;
  /// Only for an exclusive scan; by default 0.
  const histocl_number* initial;
  /// Of `a` and `b`, in place of the sum. It need not commute.
  const histocl_expression* function;
} histocl_scan_rule;

typedef struct histocl_scan_options {
  size_t struct_size;
  size_t max_items;
  /// The type that the scan computes in; by default the input's, widened to 32 bits.
  histocl_type output_type;
  const char* policy;
  histocl_bool caller_owns_scratch;
  size_t max_segments;
} histocl_scan_options;

histocl_status histocl_plan_scan(const histocl_runtime* runtime, const histocl_columns* values,
                                 const histocl_scan_rule* rule, const histocl_scan_options* options,
                                 histocl_plan** plan);

/// Takes a rule that differs in its initial value or its function's values. Nothing is built.
histocl_status histocl_plan_rebind_scan_rule(histocl_plan* plan, const histocl_scan_rule* rule);

typedef struct histocl_scan_output {
  size_t struct_size;
  /// With room for every input. It may be the input itself.
  histocl_view values;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_scan_output;

histocl_status histocl_enqueue_scan(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_columns* values,
                                    const histocl_scan_output* output, cl_uint wait_count,
                                    const cl_event* waits, cl_event* event);

/// The same for a dataset of one column, whose segments are each scanned on their own.
histocl_status histocl_plan_segment_scan(const histocl_runtime* runtime,
                                         const histocl_dataset* values,
                                         const histocl_scan_rule* rule,
                                         const histocl_scan_options* options, histocl_plan** plan);

histocl_status histocl_enqueue_segment_scan(histocl_plan* plan, cl_command_queue queue,
                                            const histocl_dataset* values,
                                            const histocl_scan_output* output, cl_uint wait_count,
                                            const cl_event* waits, cl_event* event);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
