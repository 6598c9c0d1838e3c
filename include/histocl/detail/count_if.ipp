#pragma once

#include <atomic>
#include <cmath>

#include <histocl/detail/axis/thresholds.hpp>
#include <histocl/detail/one_call.hpp>

namespace histocl {
namespace detail {

/// Counts the items that meet the data's conditions.
class count_if_stage {
 public:
  explicit count_if_stage(const planning& plan)
      : launch_(choose_count_if(plan.policy, workload_of(plan.data))) {
    const bool has_ledger =
        choose_ledger(plan.policy, "count_if", plan.max_items, may_fault(plan.data));
    ledger_ = allocate_zeros(plan.owner, scalar_type::uint64, has_ledger ? 1 : 0);
    program_builder builder = plan.start_program();
    add_counts(builder, scalar_type::uint64, has_ledger);
    add_tile_loop(builder, plan.data, launch_);
    builder.set("IS_PER_CORE", launch_.per_core);
    const program built(plan.owner, std::move(builder), "count_if.cl", launch_.work_group_size);
    if (!has_ledger) clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count_matches");
  }

  void enqueue(const running_call& call, const view& count, bool accumulates) {
    if (!accumulates && ledger_.empty()) call.clear(clear_, count.slice(0, 1));
    call.launch(count_, launch_.groups_for(call.data.items.size), count,
                accumulates ? view() : ledger_);
  }

 private:
  launch_settings launch_;
  view ledger_;
  kernel clear_, count_;
};

inline std::uint64_t matches_in(const feed& input, const unary_function& predicate) {
  const dataset matches = input.example.where(predicate);
  std::uint64_t count = 0;
  with_kept_plan(
      input.owner, plan_request{"", matches, input.options}.add(state_of(predicate)),
      [&] {
        return with_output<count_if_plan>(input.owner, input.example, predicate,
                                          {rounded_items(matches.size()), input.options.policy});
      },
      [&](count_if_plan& plan) { plan.rebind(predicate); },
      [&](auto& plan) {
        const auto read = [&](const wait_list& done) {
          if (may_fault(state_of(matches))) check_status(plan.output.status, input.queue, done);
          count = download<std::uint64_t>(plan.output.count, input.queue, done).front();
        };
        bool is_begun = false;
        input.drain([&](const dataset& chunk, std::size_t, const wait_list& after) {
          compute::event done = std::exchange(is_begun, true)
                                    ? plan.accumulate(input.queue, chunk, plan.output, after)
                                    : plan.enqueue(input.queue, chunk, plan.output, after);
          // At once, which saves a wait for the device.
          if (input.is_whole) read(done);
          return done;
        });
        if (is_begun && !input.is_whole) read({});
      });
  return count;
}

}  // namespace detail

HISTOCL_INLINE std::uint64_t count_if(const runtime& owner, const dataset& samples,
                                      const unary_function& predicate, queue_handle queue,
                                      const call_options& options) {
  if (detail::is_on_host(detail::state_of(samples)))
    return count_if({{owner, detail::retained(queue)}}, samples, predicate, options);
  return detail::matches_in({owner, queue, options, samples}, predicate);
}

HISTOCL_INLINE std::uint64_t count_if(const std::vector<device_queue>& devices,
                                      const dataset& samples, const unary_function& predicate,
                                      const call_options& options) {
  std::atomic<std::uint64_t> count = 0;
  detail::feed_devices(devices, samples, options, [&](const detail::feed& input) {
    count += detail::matches_in(input, predicate);
  });
  return count;
}

HISTOCL_INLINE unary_function equals(const number& value, scalar_type sample_type) {
  const detail::ieee_defaults exactly;
  const detail::key_space keys(sample_type);
  const detail::key_range range = std::isnan(value.to_double())
                                      ? detail::key_range{}
                                      : detail::keys_between(keys, value, value, true);
  const std::string key = detail::concat("histocl_key_of_", keys.value_type(), "(x)");
  return detail::access::make<unary_function>(
      detail::fragment{.code = detail::concat("(", key, " >= first) & (", key, " <= last)"),
                       .arguments = {keys.key_argument("first", range.first_key),
                                     keys.key_argument("last", range.last_key)},
                       .reads_keys_only = true});
}

HISTOCL_INLINE count_if_plan::count_if_plan(const runtime& owner, const dataset& samples,
                                            unary_function predicate,
                                            const count_if_options& options)
    : plan_base(owner, samples.where(predicate), options.max_items, 0, options.policy,
                options.scratch),
      predicate_(std::move(predicate)) {
  if (samples.channels() > 1)
    throw argument_error(detail::concat("count_if takes 1 channel, not ", samples.channels()));
  detail::refuse_weights(state_->shape, "count_if");
  detail::refuse_payload(state_->shape, "count_if");
  detail::refuse_boxes(state_->shape, "count_if");
  if (state_->shape.has_segments()) throw argument_error("count_if takes no segments");
  state_->build(state_->key_if_plain("count_if", {.conditions = 1}),
                [&](const detail::planning& plan) {
                  count_ = std::make_shared<detail::count_if_stage>(plan);
                });
}

HISTOCL_INLINE void count_if_plan::rebind(unary_function predicate) {
  detail::require_same_shape("predicate", detail::state_of(predicate_),
                             detail::state_of(predicate));
  predicate_ = std::move(predicate);
}

HISTOCL_INLINE count_if_output count_if_plan::make_output() const {
  return {detail::allocate_zeros(state_->owner, scalar_type::uint64, 1), state_->make_status()};
}

HISTOCL_INLINE call_event count_if_plan::run(queue_handle queue, const dataset& samples,
                                             const count_if_output& output, const wait_list& after,
                                             bool accumulates) {
  count_->enqueue(
      state_->start_call(queue, after, samples.where(predicate_),
                         {{"count", output.count, scalar_type::uint64, 1}}, output.status),
      output.count, accumulates);
  return state_->chain.end();
}

HISTOCL_INLINE std::uint64_t count(const runtime& owner, const dataset& samples,
                                   const number& value, queue_handle queue,
                                   const call_options& options) {
  const scalar_type type = detail::state_of(samples).items.sources.front().type;
  return count_if(owner, samples, equals(value, type), queue, options);
}

}  // namespace histocl
