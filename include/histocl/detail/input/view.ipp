#pragma once

#include <bit>
#include <limits>
#include <ranges>  // Programs may rely on the headers to bring it, unless they link the core.

namespace histocl {
namespace detail {

HISTOCL_INLINE region whole_buffer(cl_mem memory) {
  if (memory == nullptr) return {};
  if (memory_info<cl_mem_object_type>(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
    throw argument_error("view: the memory object must be a buffer, not an image or a pipe");
  }
  region whole{.buffer = retained(memory),
               .bytes = memory_info<std::size_t>(memory, CL_MEM_SIZE),
               .context = memory_info<cl_context>(memory, CL_MEM_CONTEXT),
               .flags = memory_info<cl_mem_flags>(memory, CL_MEM_FLAGS)};
  if ((whole.flags & CL_MEM_USE_HOST_PTR) != 0) {
    // Its parent is not asked: over SVM, Intel's runtime names one that is no valid object.
    whole.origin = std::bit_cast<std::uintptr_t>(memory_info<void*>(memory, CL_MEM_HOST_PTR));
    return whole;
  }
  auto* const parent = memory_info<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  whole.root = parent != nullptr ? parent : memory;
  whole.origin = memory_info<std::size_t>(memory, CL_MEM_OFFSET);
  return whole;
}

inline view_state lay_out(const region& memory, scalar_type type, std::size_t size,
                          view_layout layout) {
  const std::size_t element = size_of(type);
  const std::size_t stride = layout.byte_stride == 0 ? element : layout.byte_stride;
  if (layout.byte_offset % element != 0 || stride % element != 0) {
    throw argument_error(concat("view: byte_offset (", layout.byte_offset, ") and byte_stride (",
                                stride, ") must be multiples of ", element, " for ", type));
  }
  const std::size_t room = memory.bytes - (std::min)(layout.byte_offset, memory.bytes);
  const std::size_t capacity = room < element ? 0 : (room - element) / stride + 1;
  if (size > capacity || layout.byte_offset > memory.bytes) {
    throw argument_error(concat("view: ", size, " ", type, " elements at byte ", layout.byte_offset,
                                ", ", stride, " bytes apart, end past the buffer's ", memory.bytes,
                                " bytes"));
  }
  const std::size_t bytes = size == 0 ? 0 : (size - 1) * stride + element;
  return {memory.part(layout.byte_offset, bytes), type, size, stride};
}

HISTOCL_INLINE void require_packed(const view& elements, std::string_view name) {
  if (!elements.is_packed()) {
    throw argument_error(concat(name, " must be packed, but its ", elements.type(),
                                " elements are ", elements.byte_stride(), " bytes apart"));
  }
}

}  // namespace detail

HISTOCL_INLINE view::view(memory_handle buffer, scalar_type type, std::size_t size,
                          view_layout layout)
    : state_(detail::lay_out(detail::whole_buffer(buffer), type, size, layout)) {}

HISTOCL_INLINE view view::slice(std::size_t first, std::size_t count, std::size_t step) const {
  if (step == 0) throw argument_error("slice: step must be at least 1");
  if (first > size() || count > detail::divide_up(size() - first, step)) {
    throw argument_error(detail::concat("slice: ", count, " elements from ", first, " in steps of ",
                                        step, " end past the view's ", size()));
  }
  const std::size_t offset = count == 0 ? 0 : first * byte_stride();
  return view(detail::lay_out(state_.memory, type(), count, {offset, step * byte_stride()}));
}

HISTOCL_INLINE view host_view(scalar_type type, std::size_t size, const void* values,
                              view_layout layout) {
  if (values == nullptr && size > 0) throw argument_error("host_view: values is null");
  if (std::bit_cast<std::uintptr_t>(values) % size_of(type) != 0) {
    throw argument_error(detail::concat("host_view: values must be aligned to ", size_of(type),
                                        " bytes for ", type));
  }
  const detail::region memory{.bytes = (std::numeric_limits<std::ptrdiff_t>::max)(),
                              .host = static_cast<const std::byte*>(values)};
  return detail::access::make<view>(detail::lay_out(memory, type, size, layout));
}

}  // namespace histocl
