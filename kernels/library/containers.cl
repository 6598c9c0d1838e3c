// Containers in both address spaces, and how a kernel gets them.

#include "parts/basics.cl"

// parameter lib_item_t
// parameter lib_offset_t
// parameter LIB_LOCAL_KEYS  0 if there is no local container.
// parameter LIB_LOCAL_CAPACITY
// parameter LOCAL_WORK_WORDS
// parameter LOCAL_CAN_APPEND

#define LIB_NO_KEY 0xffffffffu

// A bulk fill's place for one list.
typedef struct {
  uint key, start, size;
} lib_list_t;

#include "library/container.cl"  // for each space

// kernel_library::set_container() sets these.
#define LIB_PARAMETERS(name)                                                                     \
  uint name##_keys, uint name##_capacity, __global lib_offset_t *name##_offsets,                 \
      ulong name##_offsets_offset, __global lib_item_t *name##_items, ulong name##_items_offset, \
      __global uint *name##_work, ulong name##_work_offset, uint name##_can_append,              \
      __global uint *name##_status, ulong name##_status_offset

#define LIB_GLOBAL(name)                                                                 \
  ((lib_global_t){name##_keys, name##_capacity, name##_offsets + name##_offsets_offset,  \
                  name##_items + name##_items_offset,                                    \
                  name##_work ? name##_work + name##_work_offset : 0, name##_can_append, \
                  name##_status ? name##_status + name##_status_offset : 0})

#if LIB_LOCAL_KEYS > 0
typedef struct {
  histocl_word_t work[LOCAL_WORK_WORDS / 2];
  lib_offset_t offsets[LIB_LOCAL_KEYS + 1];
  lib_item_t items[LIB_LOCAL_CAPACITY];
  uint status;
} lib_storage_t;

INLINE lib_local_t lib_local(__local lib_storage_t* storage) {
  const lib_local_t c = {LIB_LOCAL_KEYS,  LIB_LOCAL_CAPACITY,           storage->offsets,
                         storage->items,  (__local uint*)storage->work, LOCAL_CAN_APPEND,
                         &storage->status};
  return c;
}
#endif
