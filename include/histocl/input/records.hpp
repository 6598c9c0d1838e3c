#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <histocl/input/view.hpp>

namespace histocl {

/// Values of any width, one for each item, which are moved whole and never looked into.
class records {
 public:
  /// Each is `width` consecutive elements of a packed view: 4 floats for a `float4`, or so many
  /// `uint8` for a struct.
  records(view values, std::size_t width = 1) : values_(std::move(values)), width_(width) {
    constexpr std::size_t most_width = std::size_t{1} << 20;
    detail::require_packed(values_, "records: the view");
    if (width < 1 || width > most_width) {
      throw argument_error(
          detail::concat("records: width (", width, ") must be from 1 to ", most_width));
    }
    if (values_.size() % width != 0) {
      throw argument_error(detail::concat("records: ", values_.size(),
                                          " values don't divide into records of ", width));
    }
  }

  template <scalar T, class Allocator>
  records(const compute::vector<T, Allocator>& values) : records(view(values)) {}

  /// Vectors and structs are taken as their bytes.
  template <class T, class Allocator>
  requires(!scalar<T>) records(const compute::vector<T, Allocator>& values)
      : records(view(values.get_buffer(), scalar_type::uint8, values.size() * sizeof(T)),
                sizeof(T)) {}

  const view& values() const { return values_; }
  std::size_t width() const { return width_; }
  std::size_t size() const { return values_.size() / width_; }
  std::size_t bytes_each() const { return width_ * size_of(values_.type()); }

 private:
  view values_;
  std::size_t width_;
};

}  // namespace histocl
