#pragma once

#include <cstddef>
#include <utility>

#include <histocl/detail/input/region.hpp>
#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/runtime.hpp>

namespace histocl::detail {

/// For the library's own copies, as nothing that it keeps may hold a queue of the caller's.
inline compute::command_queue private_queue(cl_context context, cl_device_id device) {
  cl_int code = CL_SUCCESS;
  // Deprecated since OpenCL 2.0, but the only way on a 1.2 platform.
  BOOST_COMPUTE_DISABLE_DEPRECATED_DECLARATIONS();
  compute::command_queue queue(clCreateCommandQueue(context, device, 0, &code), false);
  BOOST_COMPUTE_ENABLE_DEPRECATED_DECLARATIONS();
  check(code, "clCreateCommandQueue");
  return queue;
}

inline compute::buffer pinned_buffer(cl_context context, std::size_t bytes) {
  cl_int code = CL_SUCCESS;
  compute::buffer made(clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &code),
                       false);
  check(code, "clCreateBuffer");
  return made;
}

/// NVIDIA's driver moves a pinned buffer to the device for a kernel, but leaves one of these on the
/// host. Null with other drivers.
inline compute::buffer nvidia_host_buffer(const runtime& owner, std::size_t bytes) {
  if (!has_extension(owner.device().get(), "cl_nv_create_buffer")) return {};
  using maker =
      cl_mem CL_API_CALL(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  auto* const make = reinterpret_cast<maker*>(clGetExtensionFunctionAddressForPlatform(
      device_info<cl_platform_id>(owner.device().get(), CL_DEVICE_PLATFORM), "clCreateBufferNV"));
  if (make == nullptr) return {};
  constexpr cl_bitfield location_host = 1;
  cl_int code = CL_SUCCESS;
  compute::buffer made(
      make(owner.context(), CL_MEM_READ_WRITE, location_host, bytes, nullptr, &code), false);
  check(code, "clCreateBufferNV");
  return made;
}

/// Host memory that a GPU reads and writes directly. A driver copies any other through such memory.
class pinned_memory {
 public:
  pinned_memory(compute::buffer buffer, compute::command_queue queue)
      : queue_(std::move(queue)), buffer_(std::move(buffer)) {
    cl_int code = CL_SUCCESS;
    data_ = static_cast<std::byte*>(clEnqueueMapBuffer(
        queue_, buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
        memory_info<std::size_t>(buffer_.get(), CL_MEM_SIZE), 0, nullptr, nullptr, &code));
    check(code, "clEnqueueMapBuffer");
  }

  pinned_memory(const pinned_memory&) = delete;
  pinned_memory& operator=(const pinned_memory&) = delete;

  ~pinned_memory() {
    clEnqueueUnmapMemObject(queue_, buffer_.get(), data_, 0, nullptr, nullptr);
    clFinish(queue_);
  }

  std::byte* data() const { return data_; }

 private:
  compute::command_queue queue_;
  compute::buffer buffer_;
  std::byte* data_ = nullptr;
};

}  // namespace histocl::detail
