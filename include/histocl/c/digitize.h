// Finds each sample's bin. Weights and segments play no part.

#ifndef HISTOCL_C_DIGITIZE_H
#define HISTOCL_C_DIGITIZE_H

#include <histocl/c/call.h>
#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_digitize_options {
  size_t struct_size;
  size_t max_items;
  size_t max_bins;
  const char* policy;
  histocl_bool caller_owns_scratch;
} histocl_digitize_options;

histocl_status histocl_plan_digitize(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     size_t axis_count, histocl_axis* const* axes,
                                     const histocl_digitize_options* options, histocl_plan** plan);

typedef struct histocl_digitize_output {
  size_t struct_size;
  /// int32, as [item][channel]: the sample's place in its own histogram, or -1 if it is dropped.
  histocl_view bins;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_digitize_output;

histocl_status histocl_enqueue_digitize(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_digitize_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event);

/// Writes the same bins to the host. Host memory is streamed. Blocks.
histocl_status histocl_digitize(const histocl_runtime* runtime, cl_command_queue queue,
                                const histocl_dataset* dataset, size_t axis_count,
                                histocl_axis* const* axes, const histocl_call_options* options,
                                size_t capacity, int32_t* bins);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
