#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <ranges>
#include <span>
#include <vector>

#include <histocl/input/view.hpp>
#include <histocl/number.hpp>
#include <histocl/runtime.hpp>
#include <histocl/wait_list.hpp>

namespace histocl {

namespace detail {

inline void require_allocatable(const runtime& owner, scalar_type type, std::size_t size) {
  const device_limits& limits = limits_of(owner);
  if (size > limits.max_allocation_bytes / size_of(type)) {
    throw unsupported_error(concat(size, " ", type, " elements exceed the largest buffer of ",
                                   limits.name, " (", limits.max_allocation_bytes, " bytes)"));
  }
}

inline view create_buffer(const runtime& owner, scalar_type type, std::size_t size,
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

inline void read_into(void* target, const view& source, cl_command_queue queue,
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

}  // namespace detail

/// A new buffer of `size` elements, not initialised.
inline view allocate(const runtime& owner, scalar_type type, std::size_t size) {
  return detail::create_buffer(owner, type, size, nullptr, CL_MEM_READ_WRITE);
}

/// A new buffer that holds a copy of `size` elements at `values`.
inline view upload(const runtime& owner, scalar_type type, std::size_t size, const void* values) {
  if (values == nullptr && size > 0) throw argument_error("upload: values is null");
  return detail::create_buffer(owner, type, size, values, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR);
}

template <std::ranges::contiguous_range Range>
requires scalar<std::ranges::range_value_t<Range>> view upload(const runtime& owner,
                                                               const Range& values) {
  return upload(owner, scalar_type_of<std::ranges::range_value_t<Range>>, std::ranges::size(values),
                std::ranges::data(values));
}

/// Copies a packed view of `T` to the host, once `after` has completed. Blocks.
template <scalar T>
std::vector<T> download(const view& source, queue_handle queue, const wait_list& after = {}) {
  if (source.type() != scalar_type_of<T>) {
    if (source.empty()) {
      throw argument_error(detail::concat(
          "download: the view holds no ", scalar_type_of<T>,
          ", nor anything else; a plan makes only the outputs that its options ask for"));
    }
    throw argument_error(
        detail::concat("download: the view holds ", source.type(), ", not ", scalar_type_of<T>));
  }
  std::vector<T> values(source.size());
  detail::read_into(values.data(), source, queue, after);
  return values;
}

namespace detail {

/// A buffer that stands for a packed view of host memory, which kernels then read where it lies, or
/// else a copy. Intel's GPUs take a read-only mapping only if the host is not to write it either.
inline view borrow(const runtime& owner, const view& host) {
  try {
    return create_buffer(owner, host.type(), host.size(), address_of(host),
                         CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | CL_MEM_HOST_READ_ONLY);
  } catch (const opencl_error&) {
    return upload(owner, host.type(), host.size(), address_of(host));
  }
}

/// A new buffer of zeros.
inline view allocate_zeros(const runtime& owner, scalar_type type, std::size_t size) {
  require_allocatable(owner, type, size);
  const std::unique_ptr<void, decltype(&std::free)> zeros(std::calloc(size + 1, size_of(type)),
                                                          std::free);
  if (!zeros) throw std::bad_alloc();
  return upload(owner, type, size, zeros.get());
}

/// Downloads values of any type, exactly.
inline std::vector<number> download_numbers(const view& source, cl_command_queue queue) {
  return visit_type(source.type(), [&]<class T>(T) {
    const std::vector<T> values = download<T>(source, queue);
    return std::vector<number>(values.begin(), values.end());
  });
}

/// Downloads counts, offsets or lengths, whatever their integer type.
inline std::vector<std::uint64_t> download_widened(const view& source, cl_command_queue queue,
                                                   const wait_list& after = {}) {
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
