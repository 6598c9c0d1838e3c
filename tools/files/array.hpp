#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <files/storage.hpp>
#include <histocl/number.hpp>

namespace histocl::files {

template <scalar T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Packed and aligned values on the host, in its byte order and in C order.
struct array {
  scalar_type type = scalar_type::uint8;
  storage bytes = {};
  std::vector<std::size_t> shape = {size()};
  /// An image's shape is its height, width and channels.
  bool is_image = false;

  template <scalar T>
  static array of(const std::vector<T>& values) {
    return {scalar_type_of<T>, storage(std::string(bytes_of(values)))};
  }

  std::size_t size() const { return bytes.size() / size_of(type); }

  template <scalar T>
  T at(std::size_t index) const {
    T value;
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
  }

  number operator[](std::size_t index) const {
    return visit_type(type, [&]<class T>(T) { return number(at<T>(index)); });
  }
};

}  // namespace histocl::files
