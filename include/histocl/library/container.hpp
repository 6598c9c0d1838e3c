#pragma once

#include <cstddef>
#include <utility>

#include <histocl/bin_lists.hpp>

namespace histocl {

/// A one-to-many container in global memory, for the user's kernels to fill and read through a
/// `kernel_library`. Key `k` holds `items[offsets[k]]` to `items[offsets[k + 1] - 1]`.
struct container {
  container(view offsets, view items, view work = {}, view status = {})
      : offsets(std::move(offsets)),
        items(std::move(items)),
        work(std::move(work)),
        status(std::move(status)) {}

  /// To be read only.
  container(const groups& grouped)
      : container(grouped.offsets, grouped.items, {}, grouped.status) {}

  operator bin_lists() const { return {offsets, items}; }

  /// Their sizes are the number of keys and one, and the capacity.
  view offsets, items;
  /// `container_plan::work_size()` of `uint32`, at a multiple of 8 bytes.
  view work;
  /// Optional: one `uint32`, for `check_status`.
  view status;
};

struct container_options {
  std::size_t keys = 0;
  /// The values of all keys together.
  std::size_t capacity = 0;
  /// Any type but `float16`.
  scalar_type item_type = scalar_type::uint32;
  /// `uint32` or `uint64`.
  scalar_type offset_type = scalar_type::uint32;
  /// Whole lists are appended, which takes more `work` on a device without 64-bit atomics.
  bool is_bulk = false;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

}  // namespace histocl
