#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <histocl/input/view.hpp>
#include <histocl/number.hpp>
#include <histocl/runtime.hpp>
#include <histocl/wait_list.hpp>

namespace histocl {

namespace detail {

void require_allocatable(const runtime& owner, scalar_type type, std::size_t size);

view create_buffer(const runtime& owner, scalar_type type, std::size_t size, const void* contents,
                   cl_mem_flags flags);

void read_into(void* target, const view& source, cl_command_queue queue, const wait_list& after);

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

template <detail::scalar_array Range>
view upload(const runtime& owner, const Range& values) {
  return upload(owner, scalar_type_of<detail::element_of<Range>>, std::ranges::size(values),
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
view borrow(const runtime& owner, const view& host);

/// A new buffer of zeros.
view allocate_zeros(const runtime& owner, scalar_type type, std::size_t size);

/// Downloads values of any type, exactly.
std::vector<number> download_numbers(const view& source, cl_command_queue queue);

/// Downloads counts, offsets or lengths, whatever their integer type.
std::vector<std::uint64_t> download_widened(const view& source, cl_command_queue queue,
                                            const wait_list& after = {});

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/transfer.ipp>
#endif
