// Records are values of any width, which kernels move from one array to another and never read.

#include "parts/basics.cl"

// parameter FOR_EACH_RECORD(X)  X(the prefix of its `from` and `to` in bound_t, its bytes)

#define RECORDS_AT_ONCE 4

#define COPY_IF_ALIGNED(type)                                                                    \
  if (bytes % sizeof(type) == 0 && addresses % sizeof(type) == 0) {                              \
    for (uint k = 0; k < bytes / sizeof(type); ++k) {                                            \
      type parts[RECORDS_AT_ONCE];                                                               \
      for (uint j = 0; j < count; ++j)                                                           \
        parts[j] = ((__global const type*)(from + items[j] * bytes))[k];                         \
      for (uint j = 0; j < count; ++j) ((__global type*)(to + places[j] * bytes))[k] = parts[j]; \
    }                                                                                            \
    return;                                                                                      \
  }

// Up to RECORDS_AT_ONCE, whose loads then wait together.
INLINE void copy_records(__global const uchar* from, const ulong* items, __global uchar* to,
                         const ulong* places, uint count, uint bytes) {
  const size_t addresses = (size_t)from | (size_t)to;
  COPY_IF_ALIGNED(uint4)
  COPY_IF_ALIGNED(uint2)
  COPY_IF_ALIGNED(uint)
  COPY_IF_ALIGNED(uchar)
}

#define COPY_RECORDS(name, bytes, items, places, count)                                           \
  copy_records(bound->OF(name, from), items, (__global uchar*)bound->OF(name, to), places, count, \
               bytes);
#define MOVE_RECORD(name, bytes) COPY_RECORDS(name, bytes, &item, &place, 1)

INLINE void move_records(const bound_t* bound, ulong item, ulong place) {
  FOR_EACH_RECORD(MOVE_RECORD)
}
