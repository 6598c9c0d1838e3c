#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include <histocl/number.hpp>

namespace histocl::files {

/// Packed values on the host, in its byte order.
struct array {
  scalar_type type = scalar_type::uint8;
  std::string bytes = {};
  /// Above 1 for the interleaved pixels of an image.
  std::size_t channels = 1;

  template <scalar T>
  static array of(const std::vector<T>& values) {
    return {scalar_type_of<T>,
            std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T))};
  }

  std::size_t size() const { return bytes.size() / size_of(type); }

  number operator[](std::size_t index) const {
    return visit_type(type, [&](auto value) {
      std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
      return number(value);
    });
  }
};

}  // namespace histocl::files
