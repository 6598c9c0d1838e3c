// Counts the samples `x` for which a predicate holds, among those that are not masked.

#ifndef HISTOCL_C_COUNT_IF_H
#define HISTOCL_C_COUNT_IF_H

#include <histocl/c/call.h>
#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_count_if_options {
  size_t struct_size;
  size_t max_items;
  const char* policy;
  histocl_bool caller_owns_scratch;
} histocl_count_if_options;

histocl_status histocl_plan_count_if(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     const histocl_expression* predicate,
                                     const histocl_count_if_options* options, histocl_plan** plan);

/// Takes a predicate that differs in its bound values and views alone. Nothing is built.
histocl_status histocl_plan_rebind_predicate(histocl_plan* plan,
                                             const histocl_expression* predicate);

typedef struct histocl_count_if_output {
  size_t struct_size;
  /// One uint64.
  histocl_view count;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_count_if_output;

histocl_status histocl_enqueue_count_if(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_count_if_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event);

/// Adds to the count that is there, and keeps the status's earlier bits.
histocl_status histocl_accumulate_count_if(histocl_plan* plan, cl_command_queue queue,
                                           const histocl_dataset* dataset,
                                           const histocl_count_if_output* output,
                                           cl_uint wait_count, const cl_event* waits,
                                           cl_event* event);

/// Blocks.
histocl_status histocl_count_if(const histocl_runtime* runtime, cl_command_queue queue,
                                const histocl_dataset* dataset, const histocl_expression* predicate,
                                const histocl_call_options* options, uint64_t* count);

/// The same for host memory, which is streamed through several devices at once.
histocl_status histocl_count_if_on_devices(size_t device_count, const histocl_device_queue* devices,
                                           const histocl_dataset* dataset,
                                           const histocl_expression* predicate,
                                           const histocl_call_options* options, uint64_t* count);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
