#pragma once

#include <bit>

#include <histocl/detail/library/container.hpp>
#include <histocl/detail/plan_state.hpp>
#include <histocl/detail/stages/scan.hpp>

namespace histocl {
namespace detail {

inline dataset no_counts() { return view(nullptr, scalar_type::uint32, 0); }

class container_stage {
 public:
  container_stage(const planning& plan, const container_options& given)
      : options(given),
        stages_lists_(options.is_bulk && !plan.policy.limits().has_atomics64),
        scan_(plan, exclusive_sum(
                        options.offset_type,
                        {"min(add_sat(a, b), capacity)",
                         {typed_argument("capacity", options.capacity, options.offset_type)}})) {
    if (!stages_lists_) return;
    program_builder builder(plan.policy.limits(), {});
    add_containers(builder, {.item_type = options.item_type, .offset_type = options.offset_type});
    const std::uint32_t size =
        (std::min)(std::bit_floor(plan.policy.limits().max_work_group_size), 64U);
    move_lists_ =
        program(plan.owner, std::move(builder), "container.cl", size).make_kernel("move_lists");
  }

  std::size_t work_size() const {
    return work_words(options.keys, options.capacity, options.item_type, stages_lists_);
  }

  void zero(const running_call& call, const container& target) {
    scan_.clear(call, target.work.slice(0, options.keys + 3));
  }

  void finalize(const running_call& call, const container& target) {
    scan_.enqueue(call.over(state_of(dataset(target.work.slice(2, options.keys + 1)))),
                  target.offsets);
    if (!stages_lists_) return;
    with_container_arguments(target, false, [&](const auto&... arguments) {
      call.chain.launch(move_lists_, divide_up(options.keys, 4 * move_lists_.work_group_size()),
                        arguments...);
    });
  }

  /// Checks a call, and has `step` enqueue it.
  call_event run(void (container_stage::*step)(const running_call&, const container&),
                 plan_state& plan, cl_command_queue queue, const container& target,
                 const wait_list& after) {
    require_as_many("offsets", target.offsets.size(), options.keys + 1);
    require_as_many("items", target.items.size(), options.capacity);
    require_aligned_work(target.work);
    (this->*step)(
        plan.start_call(queue, after, no_counts(),
                        {{"offsets", target.offsets, options.offset_type, options.keys + 1},
                         {"items", target.items, options.item_type, options.capacity},
                         {"work", target.work, scalar_type::uint32, work_size()}},
                        target.status),
        target);
    return plan.chain.end();
  }

  const container_options options;

 private:
  bool stages_lists_;
  scan_stage scan_;
  kernel move_lists_;
};

inline std::size_t checked_offsets(const container_options& options) {
  require_container_types(options.item_type, options.offset_type);
  require_container_size(options.keys, options.capacity);
  return options.keys + 1;
}

}  // namespace detail

HISTOCL_INLINE container_plan::container_plan(const runtime& owner,
                                              const container_options& options)
    : plan_base(owner, detail::no_counts(), detail::checked_offsets(options), 0, options.policy,
                options.scratch) {
  state_->build({}, [&](const detail::planning& plan) {
    steps_ = std::make_shared<detail::container_stage>(plan, options);
  });
}

HISTOCL_INLINE std::size_t container_plan::work_size() const { return steps_->work_size(); }

HISTOCL_INLINE container container_plan::make_output() const {
  const container_options& options = steps_->options;
  return {allocate(state_->owner, options.offset_type, options.keys + 1),
          allocate(state_->owner, options.item_type, options.capacity),
          allocate(state_->owner, scalar_type::uint32, work_size()), state_->make_status()};
}

HISTOCL_INLINE call_event container_plan::zero(queue_handle queue, const container& target,
                                               const wait_list& after) {
  return steps_->run(&detail::container_stage::zero, *state_, queue, target, after);
}

HISTOCL_INLINE call_event container_plan::finalize(queue_handle queue, const container& target,
                                                   const wait_list& after) {
  return steps_->run(&detail::container_stage::finalize, *state_, queue, target, after);
}

}  // namespace histocl
