#pragma once

#include <cstddef>
#include <utility>

#include <histocl/detail/input/region.hpp>
#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/runtime.hpp>
#include <histocl/wait_list.hpp>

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

/// NVIDIA's driver moves a pinned buffer to the device for a kernel. One of these it leaves.
inline compute::buffer nvidia_host_buffer(const runtime& owner, std::size_t bytes) {
  using maker =
      cl_mem CL_API_CALL(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  auto* const make = reinterpret_cast<maker*>(clGetExtensionFunctionAddressForPlatform(
      device_info<cl_platform_id>(owner.device().get(), CL_DEVICE_PLATFORM), "clCreateBufferNV"));
  if (make == nullptr) return pinned_buffer(owner.context(), bytes);
  constexpr cl_bitfield location_host = 1;
  cl_int code = CL_SUCCESS;
  compute::buffer made(
      make(owner.context(), CL_MEM_READ_WRITE, location_host, bytes, nullptr, &code), false);
  check(code, "clCreateBufferNV");
  return made;
}

/// Host memory that a GPU reads and writes directly. A driver copies any other through such memory.
/// The host has it from `map` to `unmap`, and kernels at other times.
class pinned_memory {
 public:
  pinned_memory(compute::buffer buffer, compute::command_queue own_queue)
      : buffer_(std::move(buffer)),
        bytes_(memory_info<std::size_t>(buffer_.get(), CL_MEM_SIZE)),
        own_queue_(std::move(own_queue)) {}

  pinned_memory(const pinned_memory&) = delete;
  pinned_memory& operator=(const pinned_memory&) = delete;

  ~pinned_memory() {
    if (data_ == nullptr) return;
    clEnqueueUnmapMemObject(own_queue_, buffer_.get(), data_, 0, nullptr, nullptr);
    clFinish(own_queue_);
  }

  /// Blocks.
  void map(cl_command_queue queue, cl_map_flags use, const wait_list& after = {}) {
    const compute::wait_list& events = state_of(after);
    ready_to_await(events, queue);
    cl_int code = CL_SUCCESS;
    data_ = static_cast<std::byte*>(clEnqueueMapBuffer(queue, buffer_.get(), CL_TRUE, use, 0,
                                                       bytes_, events.size(),
                                                       events.get_event_ptr(), nullptr, &code));
    check(code, "clEnqueueMapBuffer");
    wait_for(after);
  }

  /// For the later commands of a queue that is in order.
  void unmap(cl_command_queue queue) {
    if (data_ == nullptr) return;
    check(clEnqueueUnmapMemObject(queue, buffer_.get(), data_, 0, nullptr, nullptr),
          "clEnqueueUnmapMemObject");
    data_ = nullptr;
  }

  const compute::buffer& buffer() const { return buffer_; }

  /// Maps it for reading and writing, unless the host has it already.
  std::byte* mapped() {
    if (data_ == nullptr) map(own_queue_, CL_MAP_READ | CL_MAP_WRITE);
    return data_;
  }

 private:
  compute::buffer buffer_;
  std::size_t bytes_;
  compute::command_queue own_queue_;
  std::byte* data_ = nullptr;
};

}  // namespace histocl::detail
