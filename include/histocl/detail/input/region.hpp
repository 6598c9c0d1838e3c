#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <histocl/jit/opencl.hpp>

namespace histocl::detail {

/// A range of bytes in a buffer, which it keeps alive, or in the caller's host memory.
struct region {
  compute::buffer buffer = {};
  std::size_t offset = 0;
  std::size_t bytes = 0;
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  // A sub-buffer's parent and its place there, so that overlap is seen through sub-buffers. A
  // buffer that is made over the caller's memory has no root, and its address for a place.
  cl_mem root = nullptr;
  std::size_t origin = 0;
  /// Takes the buffer's place for host memory.
  const std::byte* host = nullptr;

  region part(std::size_t first_byte, std::size_t byte_count) const {
    region result = *this;
    result.offset += first_byte;
    result.bytes = byte_count;
    return result;
  }

  bool overlaps(const region& other) const {
    return root == other.root && bytes > 0 && other.bytes > 0 &&
           start() < other.start() + other.bytes && other.start() < start() + bytes;
  }

  std::size_t start() const { return std::bit_cast<std::uintptr_t>(host) + origin + offset; }
};

template <class Value>
Value memory_info(cl_mem memory, cl_mem_info key) {
  return query<Value>("clGetMemObjectInfo", clGetMemObjectInfo, memory, key);
}

/// Kernels may use a CL_MEM_USE_HOST_PTR buffer where it lies, and take any buffer to be aligned.
inline void require_aligned_host_memory(std::string_view name, const region& memory) {
  if (memory.root == nullptr && memory.origin % 16 != 0) {
    throw argument_error(concat(name, " is in host memory that is not aligned to 16 bytes"));
  }
}

}  // namespace histocl::detail
