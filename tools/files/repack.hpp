#pragma once

// Copies of arrays in another layout, made a block at a time so that their size doesn't matter.

#include <cstddef>
#include <vector>

#include <files/array.hpp>

namespace histocl::files {

/// How stored values differ from those of an `array`.
struct foreign_layout {
  bool is_swapped = false;
  bool is_fortran = false;
  /// Any byte but zero stands for one.
  bool is_bool = false;
};

/// `stored` itself if it is already as an `array` should be.
array to_native(const array& stored, foreign_layout layout, const progress& on_progress);

/// The part of `whole` that starts at the index `origin` and has the shape `extents`.
array crop(const array& whole, const std::vector<std::size_t>& origin,
           const std::vector<std::size_t>& extents);

}  // namespace histocl::files
