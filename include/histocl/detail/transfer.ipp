#pragma once

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace histocl {
namespace detail {

HISTOCL_INLINE void require_allocatable(const runtime& owner, scalar_type type, std::size_t size) {
  const device_limits& limits = limits_of(owner);
  if (size > limits.max_allocation_bytes / size_of(type)) {
    throw unsupported_error(concat(size, " ", type, " elements exceed the largest buffer of ",
                                   limits.name, " (", limits.max_allocation_bytes, " bytes)"));
  }
}

HISTOCL_INLINE view create_buffer(const runtime& owner, scalar_type type, std::size_t size,
                                  const void* contents, cl_mem_flags flags) {
  require_allocatable(owner, type, size);
  if (size == 0) return {nullptr, type, 0};
  cl_int code = CL_SUCCESS;
  const compute::buffer buffer(clCreateBuffer(owner.context(), flags, size * size_of(type),
                                              const_cast<void*>(contents), &code),
                               false);
  check(code, "clCreateBuffer");
  return {buffer, type, size};
}

HISTOCL_INLINE void read_into(void* target, const view& source, cl_command_queue queue,
                              const wait_list& after) {
  require_packed(source, "download: the view");
  const compute::wait_list& events = state_of(after);
  if (source.empty() || source.is_on_host()) {
    wait_for(after);
    if (!source.empty()) std::memcpy(target, address_of(source), memory_of(source).bytes);
    return;
  }
  ready_to_await(events, queue);
  check(clEnqueueReadBuffer(queue, source.buffer().get(), CL_TRUE, source.byte_offset(),
                            memory_of(source).bytes, target, events.size(), events.get_event_ptr(),
                            nullptr),
        "clEnqueueReadBuffer");
  // Some drivers skip the read after a failed event, and report success.
  wait_for(after);
}

HISTOCL_INLINE view borrow(const runtime& owner, const view& host) {
  try {
    return create_buffer(owner, host.type(), host.size(), address_of(host),
                         CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | CL_MEM_HOST_READ_ONLY);
  } catch (const opencl_error&) {
    return upload(owner, host.type(), host.size(), address_of(host));
  }
}

HISTOCL_INLINE view allocate_zeros(const runtime& owner, scalar_type type, std::size_t size) {
  require_allocatable(owner, type, size);
  const std::unique_ptr<void, decltype(&std::free)> zeros(std::calloc(size + 1, size_of(type)),
                                                          std::free);
  if (!zeros) throw std::bad_alloc();
  return upload(owner, type, size, zeros.get());
}

HISTOCL_INLINE std::vector<number> download_numbers(const view& source, cl_command_queue queue) {
  return visit_type(source.type(), [&]<class T>(T) {
    const std::vector<T> values = download<T>(source, queue);
    return std::vector<number>(values.begin(), values.end());
  });
}

HISTOCL_INLINE std::vector<std::uint64_t> download_widened(const view& source,
                                                           cl_command_queue queue,
                                                           const wait_list& after) {
  return visit_type(source.type(), [&]<class T>(T) -> std::vector<std::uint64_t> {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
      return download<T>(source, queue, after);
    } else if constexpr (std::is_integral_v<T>) {
      const std::vector<T> values = download<T>(source, queue, after);
      return {values.begin(), values.end()};
    } else {
      throw argument_error(concat("download: expected integers, not ", source.type()));
    }
  });
}

}  // namespace detail
}  // namespace histocl
