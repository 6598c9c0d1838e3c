// A one-to-many container that the caller's kernels fill. The order is zero, their count,
// finalize, their fill; or, for a bulk fill, zero, their appends, finalize.

#ifndef HISTOCL_C_CONTAINER_H
#define HISTOCL_C_CONTAINER_H

#include <histocl/c/plan.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// Key `k` holds `items[offsets[k]]` to `items[offsets[k + 1] - 1]`.
typedef struct histocl_container {
  size_t struct_size;
  /// Their sizes are the number of keys and one, and the capacity.
  histocl_view offsets;
  histocl_view items;
  /// The plan's `work_size` of uint32, at a multiple of 8 bytes. Kernels that only read need none.
  histocl_view work;
  /// Optional: one uint32, for histocl_check_status().
  histocl_view status;
} histocl_container;

typedef struct histocl_container_options {
  size_t struct_size;
  /// Any type but float16; by default uint32.
  histocl_type item_type;
  /// uint64, or by default uint32.
  histocl_type offset_type;
  /// Whole lists are appended.
  histocl_bool is_bulk;
  const char* policy;
  histocl_bool caller_owns_scratch;
} histocl_container_options;

/// `capacity` is for the values of all keys together.
histocl_status histocl_plan_container(const histocl_runtime* runtime, size_t keys, size_t capacity,
                                      const histocl_container_options* options,
                                      histocl_plan** plan);

/// Resets the counts and the status.
histocl_status histocl_enqueue_zero(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_container* container, cl_uint wait_count,
                                    const cl_event* waits, cl_event* event);

/// Turns the counts into offsets.
histocl_status histocl_enqueue_finalize(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_container* container, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
