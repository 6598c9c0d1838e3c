#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <histocl/detail/stages/scan.hpp>
#include <histocl/library/container.hpp>

namespace histocl {

/// The steps that stand before and between the user's count and fill kernels. None of them blocks,
/// builds or allocates. One thread uses a plan at a time.
class container_plan : public detail::plan_base {
 public:
  container_plan(const runtime& owner, const container_options& options)
      : plan_base(owner, no_counts(), capacity_of(options)), options_(options) {
    const std::string sum = "min(add_sat(a, b), capacity)";
    saturated_sum_ = {
        options.offset_type,
        {sum, {detail::typed_argument("capacity", options.capacity, options.offset_type)}},
        {detail::typed_argument("initial", 0, options.offset_type)}};
    build(options, [&](const detail::planning& plan) {
      stages_lists_ = options.is_bulk && !plan.policy.limits().has_atomics64;
      scan_.emplace(plan, no_counts(), saturated_sum_);
      if (stages_lists_) build_move(plan);
    });
  }

  std::size_t work_size() const {
    return detail::work_words(options_.keys, options_.capacity, options_.item_type, stages_lists_);
  }

  container make_output() const {
    return {allocate(owner(), options_.offset_type, options_.keys + 1),
            allocate(owner(), options_.item_type, options_.capacity),
            allocate(owner(), scalar_type::uint32, work_size()), make_status()};
  }

  /// Resets the counts and the status.
  call_event zero(cl_command_queue queue, const container& target, const wait_list& after = {}) {
    const detail::running_call call = start(queue, target, after);
    scan_->clear(call, target.work.slice(0, options_.keys + 3));
    return call.chain.end();
  }

  /// Turns the counts into offsets: before the fill or, under `is_bulk`, after it.
  call_event finalize(cl_command_queue queue, const container& target,
                      const wait_list& after = {}) {
    const detail::running_call call = start(queue, target, after);
    scan_->enqueue(call, target.work.slice(2, options_.keys + 1), saturated_sum_, target.offsets);
    if (stages_lists_) {
      detail::with_container_arguments(target, false, [&](const auto&... arguments) {
        call.chain.launch(move_lists_,
                          detail::divide_up(options_.keys, 4 * move_lists_.work_group_size()),
                          arguments...);
      });
    }
    return call.chain.end();
  }

 private:
  struct capacity {
    std::size_t max_items;
  };

  static dataset no_counts() { return view(nullptr, scalar_type::uint32, 0); }

  static capacity capacity_of(const container_options& options) {
    detail::require_container_types(options.item_type, options.offset_type);
    detail::require_container_size(options.keys, options.capacity);
    return {options.keys + 1};
  }

  void build_move(const detail::planning& plan) {
    detail::program_builder builder(plan.policy.limits(), {});
    detail::add_containers(builder,
                           {.item_type = options_.item_type, .offset_type = options_.offset_type});
    const std::uint32_t size =
        (std::min)(std::bit_floor(plan.policy.limits().max_work_group_size), 64U);
    move_lists_ = detail::program(plan.owner, std::move(builder), "container.cl", size)
                      .make_kernel("move_lists");
  }

  detail::running_call start(cl_command_queue queue, const container& target,
                             const wait_list& after) {
    detail::require_as_many("offsets", target.offsets.size(), options_.keys + 1);
    detail::require_as_many("items", target.items.size(), options_.capacity);
    detail::require_aligned_work(target.work);
    return start_call(queue, after, no_counts(), {},
                      {{"offsets", target.offsets, options_.offset_type, options_.keys + 1},
                       {"items", target.items, options_.item_type, options_.capacity},
                       {"work", target.work, scalar_type::uint32, work_size()}},
                      target.status);
  }

  container_options options_;
  bool stages_lists_ = false;
  detail::scan_operator saturated_sum_{};
  std::optional<detail::scan_stage> scan_;
  detail::kernel move_lists_;
};

inline container_plan plan_container(const runtime& owner, const container_options& options) {
  return {owner, options};
}

}  // namespace histocl
