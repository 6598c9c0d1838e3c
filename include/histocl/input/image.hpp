#pragma once

#include <cstddef>

#include <histocl/input/columns.hpp>

namespace histocl {

/// How an image lies in a view. Byte counts are multiples of the element's size.
struct image_layout {
  std::size_t width = 0, height = 0, channels = 1;
  /// From one row to the next; 0 means no padding.
  std::size_t row_bytes = 0;
  /// Each channel is an image of its own, and they follow one another.
  bool is_planar = false;
  /// From one plane to the next; 0 means `height` rows.
  std::size_t plane_bytes = 0;
};

/// The channels of an image that starts at the first element of a packed view.
columns image(const view& values, const image_layout& layout);

/// The channels of an `image2d_t`, in the order red, green, blue, alpha. The samples of a
/// normalised format are the integers that it stores.
columns image(memory_handle object);

inline columns image(const compute::memory_object& object) { return image(object.get()); }

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/image.ipp>
#endif
