// Work on the lists of a grouping: a gather copies values into the order of the bins, and a
// reduction makes one value of each bin's.

#ifndef HISTOCL_C_BIN_LISTS_H
#define HISTOCL_C_BIN_LISTS_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// Bin `b` lists `items[offsets[b]]` to `items[offsets[b + 1] - 1]`. They may be a grouping's or
/// your own, and an item may be listed any number of times.
typedef struct histocl_bin_lists {
  size_t struct_size;
  /// Both are integers of any type, and there is exactly one offset more than there are bins.
  histocl_view offsets;
  histocl_view items;
  /// Optional: one for each of `items`, by which a reduction multiplies that item's value.
  histocl_view coefficients;
} histocl_bin_lists;

typedef struct histocl_list_output {
  size_t struct_size;
  /// A gather needs room for each of the lists' `items`, and a reduction for each bin.
  histocl_view values;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_list_output;

typedef struct histocl_gather_options {
  size_t struct_size;
  /// The most `items` that the lists will have.
  size_t max_items;
  size_t max_bins;
  const char* policy;
  histocl_bool caller_owns_scratch;
} histocl_gather_options;

/// For `output[k] = values[items[k]]`. The values are one column, and the output has their type.
histocl_status histocl_plan_gather(const histocl_runtime* runtime, const histocl_columns* values,
                                   const histocl_bin_lists* lists,
                                   const histocl_gather_options* options, histocl_plan** plan);

histocl_status histocl_enqueue_gather(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_columns* values, const histocl_bin_lists* lists,
                                      const histocl_list_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event);

/// The same for vectors or structs. The output may be of any type that has room for their bytes.
histocl_status histocl_plan_record_gather(const histocl_runtime* runtime, histocl_records values,
                                          const histocl_bin_lists* lists,
                                          const histocl_gather_options* options,
                                          histocl_plan** plan);

histocl_status histocl_enqueue_record_gather(histocl_plan* plan, cl_command_queue queue,
                                             histocl_records values, const histocl_bin_lists* lists,
                                             const histocl_list_output* output, cl_uint wait_count,
                                             const cl_event* waits, cl_event* event);

typedef histocl_enum histocl_reduction;
enum {
  HISTOCL_REDUCE_SUM = 0,
  /// NaN if any value is. An empty bin gets infinity, or the type's highest value.
  HISTOCL_REDUCE_MINIMUM = 1,
  /// NaN if any value is. An empty bin gets -infinity, or the type's lowest value.
  HISTOCL_REDUCE_MAXIMUM = 2,
  HISTOCL_REDUCE_FUNCTION = 3
};

/// What a reduction computes for each bin, in the order of its list. NULL is the sum.
typedef struct histocl_reduce_rule {
  size_t struct_size;
  histocl_reduction kind;
  /// For HISTOCL_REDUCE_FUNCTION alone: an associative function of `a` and `b`, which need not
  /// commute, and the value by which it leaves others unchanged. An empty bin gets that.
  const histocl_expression* function;
  const histocl_number* identity;
} histocl_reduce_rule;

typedef struct histocl_reduce_options {
  size_t struct_size;
  /// The most `items` that the lists will have.
  size_t max_items;
  size_t max_bins;
  /// The type to compute in; by default one of 32 bits or more that holds values and coefficients.
  histocl_type output_type;
  const char* policy;
  histocl_bool caller_owns_scratch;
} histocl_reduce_options;

/// The values are one column.
histocl_status histocl_plan_reduce(const histocl_runtime* runtime, const histocl_columns* values,
                                   const histocl_bin_lists* lists, const histocl_reduce_rule* rule,
                                   const histocl_reduce_options* options, histocl_plan** plan);

/// Takes a rule that differs in its identity or its function's values. Nothing is built.
histocl_status histocl_plan_rebind_reduce_rule(histocl_plan* plan, const histocl_reduce_rule* rule);

histocl_status histocl_enqueue_reduce(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_columns* values, const histocl_bin_lists* lists,
                                      const histocl_list_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event);

/// histocl_warm_up() for the plan of a gather or a reduction. Both block.
histocl_status histocl_warm_up_lists(histocl_plan* plan, cl_command_queue queue,
                                     const histocl_columns* values, const histocl_bin_lists* lists,
                                     cl_uint wait_count, const cl_event* waits);

histocl_status histocl_warm_up_record_gather(histocl_plan* plan, cl_command_queue queue,
                                             histocl_records values, const histocl_bin_lists* lists,
                                             cl_uint wait_count, const cl_event* waits);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
