// The distinct keys of each segment, and their counts. With no axes a key is a sample, and
// otherwise a bin, of which there may be up to 2^63.

#ifndef HISTOCL_C_SPARSE_H
#define HISTOCL_C_SPARSE_H

#include <histocl/c/call.h>
#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_sparse_options {
  size_t struct_size;
  size_t max_items;
  size_t max_segments;
  /// The room for keys, over all segments; by default `max_items`. Less is faster.
  size_t max_keys;
  const char* policy;
  histocl_bool caller_owns_scratch;
  histocl_bool with_bins;
} histocl_sparse_options;

histocl_status histocl_plan_sparse(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                   size_t axis_count, histocl_axis* const* axes,
                                   const histocl_sparse_options* options, histocl_plan** plan);

/// If the keys outgrow `max_keys`, the status has HISTOCL_FAULT_CONTAINER_FULL and the rest is of
/// no use.
typedef struct histocl_sparse_output {
  size_t struct_size;
  /// They ascend within each segment: samples, of which all NaNs are one, or uint64 bin numbers.
  histocl_view keys;
  /// uint32: how many items have each key.
  histocl_view counts;
  /// uint32: where each segment's keys start, and then the number of keys.
  histocl_view offsets;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
  /// int32, under `with_bins`: the place in `keys` of each item's key, or -1.
  histocl_view bins;
} histocl_sparse_output;

histocl_status histocl_enqueue_sparse(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_dataset* dataset,
                                      const histocl_sparse_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event);

/// Makes an output's `bins` the dataset's one coordinate. Over the integers below `max_keys`, its
/// histogram then has each key's statistics, and its grouping each key's items.
histocl_status histocl_dataset_by_key(histocl_dataset* dataset, histocl_view bins);

/// The keys that occur, on the host. The calls that make one find the room for them by themselves.
typedef struct histocl_sparse_result histocl_sparse_result;

/// Counts each key, and keeps the statistics of any weights. Host memory with no weights is
/// streamed. Blocks.
histocl_status histocl_sparse_histogram(const histocl_runtime* runtime, cl_command_queue queue,
                                        const histocl_dataset* dataset, size_t axis_count,
                                        histocl_axis* const* axes,
                                        const histocl_call_options* options,
                                        histocl_sparse_result** result);

/// Counts each key, and lists its items. Blocks.
histocl_status histocl_sparse_group(const histocl_runtime* runtime, cl_command_queue queue,
                                    const histocl_dataset* dataset, size_t axis_count,
                                    histocl_axis* const* axes, const histocl_call_options* options,
                                    histocl_sparse_result** result);

void histocl_sparse_result_release(histocl_sparse_result* result);

/// Laid out as histocl_sparse_output is. Its arrays are valid as long as the result.
typedef struct histocl_sparse_result_info {
  size_t struct_size;
  size_t key_count;
  const histocl_number* keys;
  const uint64_t* counts;
  /// There is one offset more than there are segments.
  size_t segments;
  const uint64_t* offsets;
  /// From histocl_sparse_group(): the items of the first key in ascending order, then those of the
  /// second, and so on.
  size_t item_count;
  const uint64_t* items;
} histocl_sparse_result_info;

histocl_status histocl_sparse_result_describe(const histocl_sparse_result* result,
                                              histocl_sparse_result_info* info);

/// Writes the `key_count` values of one statistic of one weight column.
histocl_status histocl_sparse_result_statistic(const histocl_sparse_result* result, size_t column,
                                               histocl_statistic statistic, size_t capacity,
                                               histocl_number* values);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
