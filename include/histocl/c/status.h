// What went wrong: in a call, or later on the device.

#ifndef HISTOCL_C_STATUS_H
#define HISTOCL_C_STATUS_H

#include <histocl/c/values.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef int32_t histocl_status;
enum {
  HISTOCL_OK = 0,
  /// The call is wrong on any device. Nothing was enqueued.
  HISTOCL_BAD_ARGUMENT = 1,
  /// This device can't run it. Nothing was enqueued.
  HISTOCL_UNSUPPORTED = 2,
  /// The device's compiler refused the source; the message has its log.
  HISTOCL_BUILD_FAILED = 3,
  /// An OpenCL call failed, with histocl_last_opencl_code().
  HISTOCL_OPENCL_FAILED = 4,
  /// The device found a fault in the data.
  HISTOCL_BAD_DATA = 5,
  HISTOCL_OUT_OF_HOST_MEMORY = 6,
  /// `on_progress` asked to stop.
  HISTOCL_STOPPED = 7,
  /// Anything else; the message says what.
  HISTOCL_FAILED = 8
};

/// Why this thread's latest failed call failed, or "" if none has. Valid until its next failure.
const char* histocl_last_message(void);

/// OpenCL's code for that failure if it was HISTOCL_OPENCL_FAILED, and otherwise CL_SUCCESS.
cl_int histocl_last_opencl_code(void);

/// The bits of an output's `status`, one uint32 that is 0 after a good call.
enum {
  /// A length on the device was negative or past the input's size.
  HISTOCL_FAULT_LENGTH_OUT_OF_RANGE = 1,
  /// An index was outside the values that it refers to.
  HISTOCL_FAULT_INDEX_OUT_OF_RANGE = 2,
  /// Segment offsets decrease or pass the last item; no other output was written.
  HISTOCL_FAULT_BAD_OFFSETS = 4,
  /// A count or an integer sum does not fit in its type.
  HISTOCL_FAULT_OVERFLOW = 8,
  /// A container, the lists of boxes or a sparse result outgrew its room.
  HISTOCL_FAULT_CONTAINER_FULL = 16,
  /// A fixed-point weight in some bin was not finite, or was 2^31 steps or more.
  HISTOCL_FAULT_WEIGHT_OUT_OF_RANGE = 32
};

/// Reads an output's `status` after the events, and returns HISTOCL_BAD_DATA unless it is 0.
histocl_status histocl_check_status(cl_command_queue queue, histocl_view status, cl_uint wait_count,
                                    const cl_event* waits);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
