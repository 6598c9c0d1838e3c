#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <histocl/bin_lists.hpp>

namespace histocl {

namespace detail {
class sort_stage;
}

/// Either way, -0 equals 0, NaN and then masked items come last, and equal keys keep their order.
enum class direction : std::uint8_t { ascending, descending };

struct sort_options {
  /// The most items and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_segments = 0;
  histocl::direction direction = histocl::direction::ascending;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// Compiled kernels that sort each segment of `keys`. Where the segment lies, the output gets its
/// `uint32` item numbers, or what the dataset is `carrying`, in the order of their keys. So
/// `by_bin(values, lists).carrying(lists.items)` sorts each bin's list. One thread uses a plan at a
/// time.
class sort_plan : public detail::plan_base {
 public:
  sort_plan(const runtime& owner, const dataset& keys, const sort_options& options = {});

  /// With room for every item.
  list_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& keys, const list_output& output,
                     const wait_list& after = {});

 private:
  std::shared_ptr<detail::sort_stage> sort_;
};

inline sort_plan plan_sort(const runtime& owner, const dataset& keys,
                           const sort_options& options = {}) {
  return {owner, keys, options};
}

/// Sorts into `output`, as a `sort_plan` does. Blocks, and compiles on first use.
void sort(const runtime& owner, const dataset& keys, const view& output, direction way,
          queue_handle queue, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/sort.ipp>
#endif
