// Options of the calls that block, which compile on first use and stream host memory.

#ifndef HISTOCL_C_CALL_H
#define HISTOCL_C_CALL_H

#include <histocl/c/values.h>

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
} histocl_call_options;

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
