#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include <histocl/call_options.hpp>
#include <histocl/plan.hpp>

namespace histocl {

namespace detail {
struct fill_shape;
class box_fill_stage;
class fill_stage;
}  // namespace detail

/// Of the items within each bin of a grouping.
enum class order : std::uint8_t {
  /// They ascend.
  stable,
  /// Whatever is quickest. It may differ from one call to the next.
  any
};

inline constexpr std::array orders = {order::stable, order::any};

constexpr std::string_view to_string(order within_bins) {
  return within_bins == order::stable ? "stable" : "any";
}

struct grouping_options {
  /// The most items, bins and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  std::size_t max_segments = 0;
  /// `uint16`, `int32`, `uint32` or `uint64`. Offsets and positions are `uint32`, or `uint64` with
  /// that.
  scalar_type item_type = scalar_type::uint32;
  /// Which of the further outputs of `groups` to write.
  bool with_bins = false, with_positions = false, with_position_bins = false;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
  histocl::order order = histocl::order::stable;
  /// For boxes: the room in `items`, where a box has an entry for each of its bins. 0 means four
  /// for each of `max_items`.
  std::size_t max_entries = 0;
};

/// A grouping on the device. Bin `b` holds `items[offsets[b]]` to `items[offsets[b + 1] - 1]`, in
/// the plan's order. Bins are numbered as in a histogram's result, on through any segments. Dropped
/// samples are in no bin, so the last offset is the number kept.
struct groups {
  /// One more than there are bins. Any that the plan's further bins would have get the number kept.
  view offsets;
  /// Item numbers, or the dataset's payload, with room for every item.
  view items;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
  /// `int32`: each item's bin, or -1.
  view bins = {};
  /// Each item's position in `items`, or the type's largest value.
  view positions = {};
  /// `int32`: the bin of each position in `items`.
  view position_bins = {};
  /// For each payload that the dataset is `moving`, its records in the order of `items`.
  std::vector<records> moved = {};
  /// Optional, for boxes: one `uint64`, the entries that they have. If those are more than
  /// `max_entries`, those of the last boxes are left out and the status has `container_full`.
  view needed = {};
};

/// A grouping on the host, laid out as `groups` is.
struct grouping_result {
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint64_t> items;
};

/// Compiled kernels that group datasets of one shape. One thread uses a plan at a time.
class grouping_plan : public detail::binning_plan {
 public:
  grouping_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                const grouping_options& options = {});

  /// The room that `items` needs in any call of the plan.
  std::size_t max_entries() const;

  /// New buffers, large enough for any call of the plan.
  groups make_output() const;

  /// Chains count, scan and fill on `queue`. Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& data, const groups& output,
                     const wait_list& after = {});

 private:
  std::shared_ptr<const detail::fill_shape> shape_;
  std::shared_ptr<detail::fill_stage> fill_;
  std::shared_ptr<detail::box_fill_stage> boxes_;
};

inline grouping_plan plan_grouping(const runtime& owner, const dataset& data, const axis_list& axes,
                                   const grouping_options& options = {}) {
  return {owner, data, axes, options};
}

/// Lists the items in each bin. Blocks, and compiles on first use.
grouping_result group(const runtime& owner, const dataset& data, const axis_list& axes,
                      order within_bins, queue_handle queue, const call_options& options = {});

grouping_result group(const runtime& owner, const dataset& data, const axis_list& axes,
                      queue_handle queue, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/grouping.ipp>
#endif
