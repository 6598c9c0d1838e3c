// Types, views and numbers. These structs never grow.

#ifndef HISTOCL_C_VALUES_H
#define HISTOCL_C_VALUES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr)

/// Choices and flags are as wide as a pointer, so that no struct has padding.
typedef size_t histocl_enum;
/// 0 or 1.
typedef size_t histocl_bool;

typedef histocl_enum histocl_type;
enum {
  /// Only where an option has a default.
  HISTOCL_DEFAULT_TYPE = 0,
  HISTOCL_INT8 = 1,
  HISTOCL_UINT8 = 2,
  HISTOCL_INT16 = 3,
  HISTOCL_UINT16 = 4,
  HISTOCL_INT32 = 5,
  HISTOCL_UINT32 = 6,
  HISTOCL_INT64 = 7,
  HISTOCL_UINT64 = 8,
  HISTOCL_FLOAT16 = 9,
  HISTOCL_FLOAT32 = 10,
  HISTOCL_FLOAT64 = 11
};

/// Typed elements in a buffer or in host memory. An optional view is left out by zeroing it.
typedef struct histocl_view {
  cl_mem buffer;
  /// In place of `buffer`, for the blocking calls to stream. It must stay valid until they return.
  const void* host;
  histocl_type type;
  /// In elements.
  size_t size;
  /// Both are multiples of the element's size. A stride of 0 means packed.
  size_t byte_offset;
  size_t byte_stride;
} histocl_view;

static inline histocl_view histocl_buffer_view(cl_mem buffer, histocl_type type, size_t size) {
  const histocl_view view = {buffer, NULL, type, size, 0, 0};
  return view;
}

static inline histocl_view histocl_host_view(const void* host, histocl_type type, size_t size) {
  const histocl_view view = {NULL, host, type, size, 0, 0};
  return view;
}

/// A bound, an edge or a statistic. A 64-bit integer never passes through a double.
typedef struct histocl_number {
  /// HISTOCL_INT64, HISTOCL_UINT64 or HISTOCL_FLOAT64: which member of `as` holds it.
  uint64_t type;
  union {
    int64_t int64;
    uint64_t uint64;
    double float64;
  } as;
} histocl_number;

static inline histocl_number histocl_int64(int64_t value) {
  const histocl_number number = {HISTOCL_INT64, {value}};
  return number;
}

static inline histocl_number histocl_uint64(uint64_t value) {
  histocl_number number = {HISTOCL_UINT64, {0}};
  number.as.uint64 = value;
  return number;
}

static inline histocl_number histocl_float64(double value) {
  histocl_number number = {HISTOCL_FLOAT64, {0}};
  number.as.float64 = value;
  return number;
}

/// The nearest double.
static inline double histocl_to_double(histocl_number number) {
  if (number.type == HISTOCL_INT64) return (double)number.as.int64;
  return number.type == HISTOCL_UINT64 ? (double)number.as.uint64 : number.as.float64;
}

// NOLINTEND(modernize-use-using, modernize-use-nullptr)
#ifdef __cplusplus
}
#endif

#endif
