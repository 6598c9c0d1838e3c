#pragma once

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/scan.hpp>

namespace histocl {
namespace detail {

inline scan_operator make_scan_operator(const scan_rule& rule, scalar_type from, scalar_type to) {
  if (to == scalar_type::float16) throw argument_error("scan: the output can't be float16");
  // A float needs more bits than an integer to hold its every value.
  const bool is_wide_enough = is_integer(to) == is_integer(from)
                                  ? size_of(to) >= size_of(from)
                                  : is_integer(from) && size_of(to) > size_of(from);
  if (!is_wide_enough) {
    throw argument_error(concat("scan: the output (", to, ") can't hold the input (", from, ")"));
  }
  const scan_rule_state& state = state_of(rule);
  scan_operator result{to};
  if (state.function) result.function = state_of(*state.function);
  if (state.initial) result.start = {typed_argument("initial", *state.initial, to)};
  return result;
}

inline bool is_in_place(const dataset_state& values, const view& output) {
  const std::optional<storage>& place = values.items.sources.front().stored;
  return place && place->order == arrangement::records && place->item_step == 1 &&
         !place->row_gap && size_of(place->data.type()) == size_of(output.type()) &&
         place->data.buffer() == output.buffer() &&
         place->data.byte_offset() == output.byte_offset();
}

}  // namespace detail

HISTOCL_INLINE void detail::scan_dataset(const runtime& owner, const dataset& values,
                                         const view& output, const scan_rule& rule,
                                         queue_handle queue, const call_options& options) {
  const scan_rule_state& state = state_of(rule);
  plan_request request{concat(state.initial ? "exclusive " : "inclusive ", output.type()), values,
                       options};
  if (state.function) request.add(state_of(*state.function));
  with_kept_plan(
      owner, request,
      [&] {
        return with_status<scan_plan>(
            owner, values, rule, {rounded_items(values.size()), output.type(), options.policy});
      },
      [&](scan_plan& plan) { plan.rebind(rule); },
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, values, {output, plan.status}, options.after));
      });
}

HISTOCL_INLINE scan_plan::scan_plan(const runtime& owner, const scan_rule& rule,
                                    const dataset& values, const scan_options& options)
    : plan_base(owner, values, options.max_items, options.max_segments, options.policy,
                options.scratch) {
  detail::require_whole_segments(state_->shape, "a scan");
  detail::refuse_payload(state_->shape, "a scan");
  const scalar_type from = state_->shape.sample_type();
  const detail::scan_operator op =
      detail::make_scan_operator(rule, from, options.output_type.value_or(detail::promoted(from)));
  // Tiles hold values of the output's type, so that is the width that counts.
  std::optional<detail::plan_key> key = op.is_sum() ? state_->key_if_plain("scan") : std::nullopt;
  if (key) key->sample_bytes = size_of(op.type);
  state_->build(key, [&](const detail::planning& plan) {
    if (op.type == scalar_type::float64) {
      detail::require_fp64(plan.policy.limits(), "a scan into float64");
    }
    scan_ = std::make_shared<detail::scan_stage>(plan, op);
  });
}

HISTOCL_INLINE void scan_plan::rebind(const scan_rule& rule) {
  detail::scan_operator next =
      detail::make_scan_operator(rule, state_->shape.sample_type(), scan_->op.type);
  if (next.start.size() != scan_->op.start.size()) {
    throw argument_error("rebind: a plan can't change between inclusive and exclusive");
  }
  detail::require_same_shape("function", scan_->op.function, next.function);
  scan_->op = std::move(next);
}

HISTOCL_INLINE scan_output scan_plan::make_output() const {
  return {allocate(state_->owner, scan_->op.type, max_items()), state_->make_status()};
}

HISTOCL_INLINE call_event scan_plan::run(queue_handle queue, const dataset& values,
                                         const scan_output& output, const wait_list& after) {
  const detail::output_rule rule{"the output",
                                 output.values,
                                 scan_->op.type,
                                 values.size(),
                                 detail::is_in_place(detail::state_of(values), output.values),
                                 true};
  scan_->enqueue(
      state_->start_call(queue, after, values, {rule}, output.status, scan_->op.function.arguments),
      output.values, true);
  return state_->chain.end();
}

HISTOCL_INLINE scan_rule inclusive() {
  return detail::access::make<scan_rule>(detail::scan_rule_state{});
}

HISTOCL_INLINE scan_rule inclusive(binary_function function) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{{}, std::move(function)});
}

HISTOCL_INLINE scan_rule exclusive(number initial) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{initial, {}});
}

HISTOCL_INLINE scan_rule exclusive(number initial, binary_function function) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{initial, std::move(function)});
}

}  // namespace histocl
