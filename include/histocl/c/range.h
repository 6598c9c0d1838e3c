// The range of the samples, and an axis that covers it.

#ifndef HISTOCL_C_RANGE_H
#define HISTOCL_C_RANGE_H

#include <histocl/c/axis.h>
#include <histocl/c/call.h>
#include <histocl/c/dataset.h>
#include <histocl/c/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// All zero, the numbers' types too, where no sample is finite.
typedef struct histocl_range {
  histocl_number minimum;
  histocl_number maximum;
} histocl_range;

/// Writes the finite range of each channel's coordinates in turn, among the items that are not
/// masked. Blocks.
histocl_status histocl_find_range(const histocl_runtime* runtime, cl_command_queue queue,
                                  const histocl_dataset* dataset,
                                  const histocl_call_options* options, size_t capacity,
                                  histocl_range* ranges);

/// The same for host memory, which is streamed through several devices at once.
histocl_status histocl_find_range_on_devices(size_t device_count,
                                             const histocl_device_queue* devices,
                                             const histocl_dataset* dataset,
                                             const histocl_call_options* options, size_t capacity,
                                             histocl_range* ranges);

/// A regular, closed axis over the range. A single value gets half a unit on each side, and no
/// range gets 0 to 1.
histocl_status histocl_axis_covering(size_t bins, const histocl_range* range,
                                     histocl_outside outside, histocl_axis** axis);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
