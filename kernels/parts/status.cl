// Checks what only the device can know. A fault sets a bit of the call's status, if it has one,
// and is replaced by a value that is safe to use.

// As in status.hpp.
#define HISTOCL_LENGTH_OUT_OF_RANGE 1
#define HISTOCL_INDEX_OUT_OF_RANGE 2
#define HISTOCL_BAD_OFFSETS 4
#define HISTOCL_OVERFLOW 8
#define HISTOCL_CONTAINER_FULL 16
#define HISTOCL_WEIGHT_OUT_OF_RANGE 32

INLINE void histocl_report_fault(__global uint* status, uint fault) {
  if (status) atomic_or(status, fault);
}

// A negative index arrives as a huge one.
INLINE ulong histocl_checked_index(ulong index, ulong size, __global uint* status) {
  if (index < size) return index;
  histocl_report_fault(status, HISTOCL_INDEX_OUT_OF_RANGE);
  return 0;
}

INLINE ulong histocl_checked_length(bool is_negative, ulong length, ulong size,
                                    __global uint* status) {
  if (length <= size && !is_negative) return length;
  if (get_global_id(0) == 0) histocl_report_fault(status, HISTOCL_LENGTH_OUT_OF_RANGE);
  return is_negative ? 0 : size;
}

// A custom axis's result, of any arithmetic type, as an int.
#define NAN_BIN INT_MIN
#define AS_BIN(value) \
  (value != value ? NAN_BIN : value < 0 ? -1 : value >= 0x40000000 ? 0x40000000 : (int)value)
