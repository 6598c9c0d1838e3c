// Options of the calls that block, which compile on first use and stream host memory.

#ifndef HISTOCL_C_CALL_H
#define HISTOCL_C_CALL_H

#include <histocl/c/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_call_options {
  size_t struct_size;
  /// Such as "count.strategy=direct,count.copies=4".
  const char* policy;
  /// Events to wait for first, as an out-of-order queue needs.
  size_t wait_count;
  const cl_event* waits;
  /// Host memory goes to the device about this many bytes at a time; by default 64 MiB.
  size_t chunk_bytes;
  /// Called after each chunk. Any result but 0 ends the call with HISTOCL_STOPPED.
  int (*on_progress)(uint64_t items_done, uint64_t items, void* user_data);
  void* user_data;
  /// How many threads may copy host memory; by default only the caller's. More than 8 are not used.
  size_t copy_threads;
} histocl_call_options;

/// One of the devices that share a stream of host memory, each taking the next chunk when it is
/// free. All but the first are fed by threads of the call's own, so `on_progress` and a runtime's
/// callbacks may run on those. This struct never grows.
typedef struct histocl_device_queue {
  const histocl_runtime* runtime;
  cl_command_queue queue;
} histocl_device_queue;

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
