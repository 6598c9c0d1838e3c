#pragma once

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/offsets_check.hpp>

namespace histocl {
namespace detail {

class gather_stage {
 public:
  explicit gather_stage(planning plan) : launch_(choose_reduce(plan.policy, 1)), check_(plan) {
    bind_record_targets(plan.bound, plan.data.records);
    program_builder builder = check_.start_program(plan);
    add_payload(builder, plan.data, scalar_type::uint8);
    add_records(builder, plan.data);
    const program built(plan.owner, std::move(builder), "gather.cl", launch_.work_group_size);
    check_.take_kernel(built);
    gather_ = built.make_kernel("gather");
  }

  void enqueue(running_call call, const view& output) {
    if (!call.data.payload) bind_record_targets(call.bound, {output});
    check_.enqueue(call, true);
    call.launch(gather_, launch_.groups_for(call.data.items.size), check_.verdicts(call), output);
  }

 private:
  launch_settings launch_;
  offsets_check check_;
  kernel gather_;
};

/// What `gather()` keeps.
struct gather_call : gather_plan {
  gather_call(const runtime& owner, const dataset& entries, const list_options& options)
      : gather_plan(owner, entries, options) {}

  using gather_plan::run;
  view status = state_->make_status();
};

HISTOCL_INLINE void gather_entries(const runtime& owner, const dataset& entries, const view& output,
                                   queue_handle queue, const call_options& options) {
  with_kept_plan(
      owner, {"", entries, options},
      [&] {
        return gather_call(owner, entries, {rounded_items(entries.size()), 0, options.policy});
      },
      [](const gather_plan&) {},
      [&](gather_call& plan) {
        check_status(plan.status, queue,
                     plan.run(queue, entries, {output, plan.status}, options.after));
      });
}

}  // namespace detail

HISTOCL_INLINE gather_plan::gather_plan(const runtime& owner, const dataset& entries,
                                        const list_options& options)
    : plan_base(owner, entries, options.max_items, options.max_bins, options.policy,
                options.scratch) {
  state_->build({}, [&](const detail::planning& plan) {
    gather_ = std::make_shared<detail::gather_stage>(plan);
  });
}

HISTOCL_INLINE list_output gather_plan::make_output() const {
  const detail::dataset_state& shape = state_->shape;
  return {shape.payload
              ? allocate(state_->owner, shape.payload->type, max_items())
              : detail::allocate_like(state_->owner, shape.records.front(), max_items()).values(),
          state_->make_status()};
}

HISTOCL_INLINE call_event gather_plan::run(queue_handle queue, const dataset& entries,
                                           const list_output& output, const wait_list& after) {
  const detail::dataset_state& shape = state_->shape;
  const scalar_type type = shape.payload ? shape.payload->type : output.values.type();
  const std::size_t bytes = shape.payload ? size_of(type) : shape.records.front().bytes_each();
  const detail::output_rule rule{
      "the output", output.values, type, detail::divide_up(entries.size() * bytes, size_of(type)),
      false,        true};
  gather_->enqueue(state_->start_call(queue, after, entries, {rule}, output.status), output.values);
  return state_->chain.end();
}

}  // namespace histocl
