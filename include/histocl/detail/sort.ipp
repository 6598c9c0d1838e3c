#pragma once

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/sort.hpp>

namespace histocl {
namespace detail {

inline scalar_type sorted_type(const dataset_state& keys) {
  return keys.payload ? keys.payload->type : scalar_type::uint32;
}

}  // namespace detail

HISTOCL_INLINE void sort(const runtime& owner, const dataset& keys, const view& output,
                         direction way, queue_handle queue, const call_options& options) {
  detail::with_kept_plan(
      owner, {way == direction::ascending ? "up" : "down", keys, options},
      [&] {
        return detail::with_status<sort_plan>(
            owner, keys, {detail::rounded_items(keys.size()), 0, way, options.policy});
      },
      [](const sort_plan&) {},
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, keys, {output, plan.status}, options.after));
      });
}

HISTOCL_INLINE sort_plan::sort_plan(const runtime& owner, const dataset& keys,
                                    const sort_options& options)
    : plan_base(owner, keys, options.max_items, options.max_segments, options.policy,
                options.scratch) {
  detail::require_whole_segments(state_->shape, "a sort");
  if (!state_->shape.records.empty())
    throw argument_error("a sort moves no records; gather() them by the items that it gives");
  state_->build({}, [&](const detail::planning& plan) {
    sort_ = std::make_shared<detail::sort_stage>(plan, options.direction == direction::descending);
  });
}

HISTOCL_INLINE list_output sort_plan::make_output() const {
  return {allocate(state_->owner, detail::sorted_type(state_->shape), max_items()),
          state_->make_status()};
}

HISTOCL_INLINE call_event sort_plan::enqueue(queue_handle queue, const dataset& keys,
                                             const list_output& output, const wait_list& after) {
  const detail::output_rule rule{"the output", output.values, detail::sorted_type(state_->shape),
                                 keys.size(),  false,         true};
  sort_->enqueue(state_->start_call(queue, after, keys, {rule}, output.status), output.values);
  return state_->chain.end();
}

}  // namespace histocl
