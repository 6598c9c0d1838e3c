// A grouping lists the items in each bin.

#ifndef HISTOCL_C_GROUPING_H
#define HISTOCL_C_GROUPING_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// Of the items within each bin.
typedef histocl_enum histocl_order;
enum {
  /// They ascend.
  HISTOCL_STABLE_ORDER = 0,
  /// Whatever is quickest. It may differ from one call to the next.
  HISTOCL_ANY_ORDER = 1
};

typedef struct histocl_grouping_options {
  size_t struct_size;
  size_t max_items;
  size_t max_bins;
  size_t max_segments;
  /// uint16, int32, uint64, or by default uint32.
  histocl_type item_type;
  /// Which of the further outputs to write.
  histocl_bool with_bins;
  histocl_bool with_positions;
  histocl_bool with_position_bins;
  const char* policy;
  histocl_bool caller_owns_scratch;
  histocl_order order;
  /// For boxes: the room in `items`; by default four entries for each of `max_items`.
  size_t max_entries;
} histocl_grouping_options;

histocl_status histocl_plan_grouping(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     size_t axis_count, histocl_axis* const* axes,
                                     const histocl_grouping_options* options, histocl_plan** plan);

/// Bin `b` holds `items[offsets[b]]` to `items[offsets[b + 1] - 1]`.
typedef struct histocl_grouping_output {
  size_t struct_size;
  /// One more than there are bins: uint32, or uint64 with that `item_type`.
  histocl_view offsets;
  /// Item numbers, or the dataset's payload, with room for every item.
  histocl_view items;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
  /// int32: each item's bin, or -1.
  histocl_view bins;
  /// Of the offsets' type: each item's position in `items`, or the type's largest value.
  histocl_view positions;
  /// int32: the bin of each position in `items`.
  histocl_view position_bins;
  /// For each payload of histocl_dataset_moving(), its records in the order of `items`.
  size_t moved_count;
  const histocl_records* moved;
  /// Optional, for boxes: one uint64, the entries that they have, which may be more than fit.
  histocl_view needed;
} histocl_grouping_output;

histocl_status histocl_enqueue_grouping(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_grouping_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
