// Histograms. A result is row-major: [segment][channel][axis 0]...[axis d]. Give one axis for each
// coordinate, which all channels share, or each channel's axes in turn.

#ifndef HISTOCL_C_HISTOGRAM_H
#define HISTOCL_C_HISTOGRAM_H

#include <histocl/c/call.h>
#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_histogram_options {
  size_t struct_size;
  size_t max_items;
  size_t max_bins;
  size_t max_segments;
  /// uint64, or by default uint32.
  histocl_type count_type;
  const char* policy;
  histocl_bool caller_owns_scratch;
  /// Whether the plan is to subtract too. Any statistics must then be integer or fixed-point sums.
  histocl_bool subtracts;
} histocl_histogram_options;

histocl_status histocl_plan_histogram(const histocl_runtime* runtime,
                                      const histocl_dataset* dataset, size_t axis_count,
                                      histocl_axis* const* axes,
                                      const histocl_histogram_options* options,
                                      histocl_plan** plan);

/// Where one statistic of one weight column goes, laid out as the counts are. It never grows.
typedef struct histocl_statistic_output {
  size_t column;
  histocl_statistic statistic;
  histocl_view values;
} histocl_statistic_output;

typedef struct histocl_histogram_output {
  size_t struct_size;
  histocl_view counts;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
  /// One for each statistic of each weight column, in any order.
  size_t statistic_count;
  const histocl_statistic_output* statistics;
  /// Optional, where the plan searches: uint64. For each segment, where each bin starts among its
  /// samples, and then where the last ends.
  histocl_view offsets;
  /// Under exact accumulation, one for each weight column: its sums before rounding, which are
  /// histocl_unrounded_words() of uint32 for each bin. Only accumulating needs them.
  size_t unrounded_count;
  const histocl_view* unrounded;
} histocl_histogram_output;

histocl_status histocl_enqueue_histogram(histocl_plan* plan, cl_command_queue queue,
                                         const histocl_dataset* dataset,
                                         const histocl_histogram_output* output, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event);

/// Adds to the histogram that is there, and keeps the status's earlier bits.
histocl_status histocl_accumulate_histogram(histocl_plan* plan, cl_command_queue queue,
                                            const histocl_dataset* dataset,
                                            const histocl_histogram_output* output,
                                            cl_uint wait_count, const cl_event* waits,
                                            cl_event* event);

/// Histograms to subtract from each other, which have the bins of one plan.
typedef struct histocl_histogram_difference {
  size_t struct_size;
  const histocl_histogram_output* whole;
  /// The histogram of some of the items of `whole`.
  const histocl_histogram_output* part;
  /// How many segments of `part` to take.
  size_t segments;
  /// Optional: uint32. For each of those, the segment of `whole` that it is a part of.
  histocl_view parents;
} histocl_histogram_difference;

/// Overwrites `rest` with the histogram of the items that are in the whole and not in the part.
histocl_status histocl_subtract_histogram(histocl_plan* plan, cl_command_queue queue,
                                          const histocl_histogram_difference* difference,
                                          const histocl_histogram_output* rest, cl_uint wait_count,
                                          const cl_event* waits, cl_event* event);

/// A histogram on the host.
typedef struct histocl_result histocl_result;

/// Blocks.
histocl_status histocl_histogram(const histocl_runtime* runtime, cl_command_queue queue,
                                 const histocl_dataset* dataset, size_t axis_count,
                                 histocl_axis* const* axes, const histocl_call_options* options,
                                 histocl_result** result);

/// The same for host memory, which is streamed through several devices at once.
histocl_status histocl_histogram_on_devices(size_t device_count,
                                            const histocl_device_queue* devices,
                                            const histocl_dataset* dataset, size_t axis_count,
                                            histocl_axis* const* axes,
                                            const histocl_call_options* options,
                                            histocl_result** result);

void histocl_result_release(histocl_result* result);

/// Its arrays are valid as long as the result.
typedef struct histocl_result_info {
  size_t struct_size;
  /// The bins of all channels and segments.
  size_t cells;
  /// Items times channels, and those of them that are in no bin.
  uint64_t samples;
  uint64_t dropped;
  const uint64_t* counts;
  /// The extent of each of `rank` dimensions: segments in a batch, channels if several, and axes.
  /// Channels of different extents are one dimension together with their axes.
  size_t rank;
  const size_t* shape;
  /// Where each channel starts in one segment, and then that segment's size.
  size_t channels;
  const size_t* channel_offsets;
  /// As in histocl_histogram_output after a search, and otherwise NULL.
  const uint64_t* offsets;
} histocl_result_info;

histocl_status histocl_result_describe(const histocl_result* result, histocl_result_info* info);

/// Writes the `cells` values of one statistic of one weight column.
histocl_status histocl_result_statistic(const histocl_result* result, size_t column,
                                        histocl_statistic statistic, size_t capacity,
                                        histocl_number* values);

/// One column's exact sums before rounding, which are valid as long as the result. There are none
/// under any other accumulation.
histocl_status histocl_result_unrounded(const histocl_result* result, size_t column,
                                        const uint32_t** words, size_t* count);

/// The histogram of the items of both, which must have the same bins and statistics. Exact sums
/// stay exact.
histocl_status histocl_result_merge(const histocl_result* first, const histocl_result* second,
                                    histocl_result** merged);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
