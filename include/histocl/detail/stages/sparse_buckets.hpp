#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <histocl/detail/stages/order.hpp>
#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// Of the keys in a sparse result.
inline scalar_type sparse_key_type(const planning& plan) {
  return plan.axes != nullptr ? scalar_type::uint64 : plan.data.sample_type();
}

/// For kernels/parts/sparse_key.cl.
inline void add_sparse_key(program_builder& builder, const planning& plan) {
  if (plan.axes == nullptr) add_order(builder, plan.data.sample_type());
  builder.set("HAS_AXES", plan.axes != nullptr);
}

/// Copies the keys of the kept items into scratch, with equal ones near each other.
class sparse_buckets_stage {
 public:
  sparse_buckets_stage(const planning& plan, const sparse_settings& settings, bool writes_bins)
      : settings_(settings),
        writes_bins_(writes_bins),
        cursors_(plan.scratch.reserve(scalar_type::uint32, settings.buckets + 1)),
        keys_(plan.scratch.reserve(sparse_key_type(plan), plan.max_items)),
        labels_(plan.scratch.reserve(scalar_type::int32, writes_bins ? plan.max_items : 0)) {
    program_builder builder = plan.start_program();
    add_sparse_key(builder, plan);
    builder.set("BUCKETS", settings.buckets);
    builder.set("TILE_ITEMS", settings.tile_items);
    builder.set("WRITES_BINS", writes_bins);
    const program built(plan.owner, std::move(builder), "sparse_buckets.cl",
                        settings.launch.work_group_size);
    clear_ = built.make_kernel("clear");
    size_ = built.make_kernel("size_buckets");
    start_ = built.make_kernel("start_buckets");
    place_ = built.make_kernel("place_keys");
    fetch_ = built.make_kernel("fetch_labels");
  }

  /// The copies, for a call of so many items.
  dataset keys(const region& scratch, std::size_t items) const {
    const view kept = cursors_.in(scratch, settings_.buckets + 1).slice(settings_.buckets, 1);
    return dataset(keys_.in(scratch, items)).with_length(kept);
  }

  /// Room for the bin of each copy.
  view labels(const running_call& call) const {
    return writes_bins_ ? labels_.in(call.scratch, call.data.items.size) : view();
  }

  void enqueue(const running_call& call, const view& bins) {
    const view cursors = cursors_.in(call.scratch, settings_.buckets + 1);
    call.clear(clear_, cursors, false);
    call.launch(size_, settings_.launch.groups_for(call.data.items.size), cursors);
    call.launch(start_, 1, cursors);
    call.launch(place_, tiles(call), cursors, keys_.in(call.scratch, call.data.items.size), bins);
  }

  /// Once the copies have their labels.
  void fetch_labels(const running_call& call, const view& bins) {
    call.launch(fetch_, tiles(call), labels(call), bins);
  }

 private:
  std::size_t tiles(const running_call& call) const {
    return std::max<std::size_t>(divide_up(call.data.items.size, settings_.tile_items), 1);
  }

  sparse_settings settings_;
  bool writes_bins_;
  scratch_block cursors_, keys_, labels_;
  kernel clear_, size_, start_, place_, fetch_;
};

}  // namespace histocl::detail
