// Exact quantiles of each segment of one column. NaN and masked samples are left out.

#ifndef HISTOCL_C_QUANTILE_H
#define HISTOCL_C_QUANTILE_H

#include <histocl/c/call.h>
#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// Which quantiles to find, in any order: `count` of either shares or ranks.
typedef struct histocl_quantile_list {
  size_t struct_size;
  size_t count;
  /// From 0 to 1. Among n samples, a share lies at the rank (n - 1) * share, as in NumPy.
  const double* shares;
  /// Rank 0 is the smallest sample. A rank past the largest gives the largest.
  const uint64_t* ranks;
} histocl_quantile_list;

typedef struct histocl_quantile_options {
  size_t struct_size;
  size_t max_items;
  size_t max_segments;
  const char* policy;
  histocl_bool caller_owns_scratch;
  /// float32 or float64, if the output is to have `values`.
  histocl_type value_type;
} histocl_quantile_options;

histocl_status histocl_plan_quantiles(const histocl_runtime* runtime,
                                      const histocl_dataset* dataset,
                                      const histocl_quantile_list* wanted,
                                      const histocl_quantile_options* options, histocl_plan** plan);

/// Takes as many other quantiles. Nothing is built.
histocl_status histocl_plan_rebind_quantiles(histocl_plan* plan,
                                             const histocl_quantile_list* wanted);

/// Laid out as [segment][quantile].
typedef struct histocl_quantile_output {
  size_t struct_size;
  /// The samples just below and just above each quantile, or both the one at it. An empty segment
  /// gets NaN, or 0 if the samples are integers.
  histocl_view lower;
  histocl_view upper;
  /// uint64: how many samples each segment has.
  histocl_view counts;
  /// With a `value_type`: interpolated between `lower` and `upper`.
  histocl_view values;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_quantile_output;

histocl_status histocl_enqueue_quantiles(histocl_plan* plan, cl_command_queue queue,
                                         const histocl_dataset* dataset,
                                         const histocl_quantile_output* output, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event);

/// Writes the interpolated quantiles of each segment, or NaN for an empty one. Blocks.
histocl_status histocl_find_quantiles(const histocl_runtime* runtime, cl_command_queue queue,
                                      const histocl_dataset* dataset,
                                      const histocl_quantile_list* wanted,
                                      const histocl_call_options* options, size_t capacity,
                                      double* values);

/// Writes the samples on either side of each quantile, as in histocl_quantile_output. They are
/// exact where a double is not. Blocks.
histocl_status histocl_find_quantile_samples(const histocl_runtime* runtime, cl_command_queue queue,
                                             const histocl_dataset* dataset,
                                             const histocl_quantile_list* wanted,
                                             const histocl_call_options* options, size_t capacity,
                                             histocl_number* lower, histocl_number* upper);

/// A closed axis whose bins hold equally many samples, as nearly as repeated values allow. Blocks.
histocl_status histocl_axis_equal_frequency(const histocl_runtime* runtime, cl_command_queue queue,
                                            const histocl_dataset* dataset, size_t bins,
                                            const histocl_call_options* options,
                                            histocl_axis** axis);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
