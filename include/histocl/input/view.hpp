#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <string_view>
#include <utility>

#include <histocl/handle.hpp>

#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>

#include <histocl/detail/input/region.hpp>
#include <histocl/scalar_type.hpp>

namespace histocl {

/// Where a view's elements lie in its buffer. Both are multiples of the element's size.
struct view_layout {
  std::size_t byte_offset = 0;
  /// From one element to the next; 0 means packed.
  std::size_t byte_stride = 0;
};

namespace detail {

struct view_state {
  region memory;
  scalar_type type = scalar_type::uint8;
  std::size_t size = 0;
  std::size_t byte_stride = 1;
};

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

template <class Iterator>
std::size_t range_size(const Iterator& first, const Iterator& last) {
  auto distance = last - first;
  if constexpr (requires { typename Iterator::index_iterator; }) {
    // Boost.Compute measures a permutation by its values, even where the indices mark its end.
    const auto indices = last[0].m_index_iter - first[0].m_index_iter;
    if (indices != 0) distance = indices;
  } else if constexpr (std::is_same_v<Iterator,
                                      compute::buffer_iterator<typename Iterator::value_type>>) {
    if (first.get_buffer() != last.get_buffer())
      throw argument_error("first and last must be in one buffer");
  }
  if (distance < 0) throw argument_error(concat("last is ", -distance, " elements before first"));
  return static_cast<std::size_t>(distance);
}

}  // namespace detail

/// Typed elements in a device buffer, which the view keeps alive, or see `host_view`.
class view {
 public:
  /// No elements and no buffer.
  view() = default;

  view(memory_handle buffer, scalar_type type, std::size_t size, view_layout layout = {})
      : state_(detail::lay_out(detail::whole_buffer(buffer), type, size, layout)) {}

  view(const compute::buffer& buffer, scalar_type type, std::size_t size, view_layout layout = {})
      : view(buffer.get(), type, size, layout) {}

  template <scalar T, class Allocator>
  view(const compute::vector<T, Allocator>& vector)
      : view(vector.get_buffer(), scalar_type_of<T>, vector.size()) {}

  template <scalar T>
  view(const compute::buffer_iterator<T>& first, const compute::buffer_iterator<T>& last)
      : view(first.get_buffer(), scalar_type_of<T>, detail::range_size(first, last),
             {.byte_offset = first.get_index() * sizeof(T)}) {}

  const compute::buffer& buffer() const { return state_.memory.buffer; }

  /// The whole buffer as a `cl::Buffer`, with a reference of its own.
  template <class Khronos>
  Khronos buffer_as() const {
    return Khronos(buffer().get(), true);
  }

  scalar_type type() const { return state_.type; }
  std::size_t size() const { return state_.size; }
  bool empty() const { return size() == 0; }
  std::size_t byte_offset() const { return state_.memory.offset; }
  std::size_t byte_stride() const { return state_.byte_stride; }
  bool is_packed() const { return byte_stride() == size_of(type()); }
  bool is_on_host() const { return state_.memory.host != nullptr; }

  /// `count` elements: those at `first`, `first + step` and so on.
  view slice(std::size_t first, std::size_t count, std::size_t step = 1) const {
    if (step == 0) throw argument_error("slice: step must be at least 1");
    if (first > size() || count > detail::divide_up(size() - first, step)) {
      throw argument_error(detail::concat("slice: ", count, " elements from ", first,
                                          " in steps of ", step, " end past the view's ", size()));
    }
    const std::size_t offset = count == 0 ? 0 : first * byte_stride();
    return view(detail::lay_out(state_.memory, type(), count, {offset, step * byte_stride()}));
  }

 private:
  friend struct detail::access;
  explicit view(detail::view_state state) : state_(std::move(state)) {}

  detail::view_state state_;
};

/// Elements in host memory, which are not copied and must outlive the view. The one-call
/// functions that count, digitize, or find ranges or quantiles stream them through the device.
inline view host_view(scalar_type type, std::size_t size, const void* values,
                      view_layout layout = {}) {
  if (values == nullptr && size > 0) throw argument_error("host_view: values is null");
  if (std::bit_cast<std::uintptr_t>(values) % size_of(type) != 0) {
    throw argument_error(detail::concat("host_view: values must be aligned to ", size_of(type),
                                        " bytes for ", type));
  }
  const detail::region memory{.bytes = (std::numeric_limits<std::ptrdiff_t>::max)(),
                              .host = static_cast<const std::byte*>(values)};
  return detail::access::make<view>(detail::lay_out(memory, type, size, layout));
}

template <std::ranges::contiguous_range Range>
requires scalar<std::ranges::range_value_t<Range>> view host_view(const Range& values) {
  return host_view(scalar_type_of<std::ranges::range_value_t<Range>>, std::ranges::size(values),
                   std::ranges::data(values));
}

namespace detail {

inline const region& memory_of(const view& elements) { return state_of(elements).memory; }

/// For a view of host memory.
inline const std::byte* address_of(const view& elements) {
  return memory_of(elements).host + elements.byte_offset();
}

/// The same bytes as a packed view of `type`.
inline view reinterpret(const view& elements, scalar_type type) {
  const region& memory = memory_of(elements);
  return access::make<view>(view_state{memory, type, memory.bytes / size_of(type), size_of(type)});
}

inline void require_packed(const view& elements, std::string_view name) {
  if (!elements.is_packed()) {
    throw argument_error(concat(name, " must be packed, but its ", elements.type(),
                                " elements are ", elements.byte_stride(), " bytes apart"));
  }
}

}  // namespace detail
}  // namespace histocl
