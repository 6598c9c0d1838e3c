#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <histocl/handle.hpp>

#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>

#include <histocl/detail/input/region.hpp>
#include <histocl/detail/ranges.hpp>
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

region whole_buffer(cl_mem memory);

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

  view(memory_handle buffer, scalar_type type, std::size_t size, view_layout layout = {});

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
  view slice(std::size_t first, std::size_t count, std::size_t step = 1) const;

 private:
  friend struct detail::access;
  explicit view(detail::view_state state) : state_(std::move(state)) {}

  detail::view_state state_;
};

/// Elements in host memory, which are not copied and must outlive the view. The one-call
/// functions that count, digitize, or find ranges or quantiles stream them through the device.
view host_view(scalar_type type, std::size_t size, const void* values, view_layout layout = {});

template <detail::scalar_array Range>
view host_view(const Range& values) {
  return host_view(scalar_type_of<detail::element_of<Range>>, std::ranges::size(values),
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

void require_packed(const view& elements, std::string_view name);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/view.ipp>
#endif
