#pragma once

#include <histocl/bin_lists.hpp>
#include <histocl/detail/one_call.hpp>

namespace histocl {

/// Compiled kernels that copy values into bin order: `output[k] = values[lists.items[k]]` for each
/// entry `k` of any bin. One thread uses a plan at a time.
class gather_plan : public detail::plan_base {
 public:
  gather_plan(const runtime& owner, const input& values, const bin_lists& lists,
              const list_options& options = {})
      : plan_base(owner, entries_of(values, lists), detail::list_capacity(options)),
        type_(values.type()) {
    build(options, [&](const detail::planning& plan) {
      launch_ = detail::choose_reduce(plan.policy, 1);
      const dataset entries = entries_of(values, lists);
      detail::program_builder builder(plan.policy.limits(), bind(entries));
      detail::add_items(builder, shape());
      detail::add_payload(builder, shape(), type_);
      check_.emplace(plan, builder, shape());
      const detail::program built(plan.owner, std::move(builder), "gather.cl",
                                  launch_.work_group_size);
      check_->take_kernel(built);
      gather_ = built.make_kernel("gather");
    });
  }

  /// Of the values' type, with room for every entry.
  list_output make_output() const { return {allocate(owner(), type_, max_items()), make_status()}; }

  /// Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const input& values, const bin_lists& lists,
                     const list_output& output, const wait_list& after = {}) {
    const dataset entries = entries_of(values, lists);
    const detail::bindings bound = bind(entries);
    const detail::running_call call = start_call(
        queue, after, entries, bound,
        {{"the output", output.values, type_, entries.size(), false, true}}, output.status);
    check_->enqueue(call, bound, true);
    call.launch(gather_, launch_.groups_for(entries.size()), bound, check_->verdicts(call),
                output.values);
    return call.chain.end();
  }

 private:
  static dataset entries_of(const input& values, const bin_lists& lists) {
    return detail::dataset_of({lists.offsets, lists.items}, values);
  }

  scalar_type type_;
  detail::launch_settings launch_;
  std::optional<detail::offsets_check> check_;
  detail::kernel gather_;
};

inline gather_plan plan_gather(const runtime& owner, const input& values, const bin_lists& lists,
                               const list_options& options = {}) {
  return {owner, values, lists, options};
}

/// Copies `values` into `output` in bin order. Blocks, and compiles on first use.
inline void gather(const runtime& owner, const input& values, const bin_lists& lists,
                   const view& output, cl_command_queue queue, const call_options& options = {}) {
  const dataset entries = detail::dataset_of({lists.offsets, lists.items}, values);
  detail::run_once<detail::with_status<gather_plan>>(
      owner, {"gather", entries, options}, detail::as_it_is,
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, values, lists, {output, plan.status}, options.after));
      },
      values, lists,
      list_options{.max_items = detail::rounded_items(entries.size()), .policy = options.policy});
}

}  // namespace histocl
