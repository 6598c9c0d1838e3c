#pragma once

#include <limits>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/reduce.hpp>

namespace histocl {
namespace detail {

inline number extreme_of(scalar_type type, bool is_highest) {
  return visit_type(type, [&]<class T>(T) -> number {
    if constexpr (std::is_integral_v<T>) {
      return is_highest ? (std::numeric_limits<T>::max)() : (std::numeric_limits<T>::min)();
    } else {
      return is_highest ? HUGE_VAL : -HUGE_VAL;
    }
  });
}

constexpr bool can_compute(scalar_type type, scalar_type from) {
  if (!is_integer(type) || !is_integer(from)) return !is_integer(type);
  return is_signed(type) == is_signed(from) ? size_of(type) >= size_of(from)
                                            : is_signed(type) && size_of(type) > size_of(from);
}

inline scalar_type common_type(scalar_type a, scalar_type b) {
  if (!is_integer(a) || !is_integer(b) || is_signed(a) == is_signed(b))
    return (std::max)(promoted(a), promoted(b));
  const bool fits = can_compute(scalar_type::int32, a) && can_compute(scalar_type::int32, b);
  return fits ? scalar_type::int32 : scalar_type::int64;
}

inline scan_operator operator_of(const reduce_rule& rule, scalar_type type) {
  const reduce_rule_state& state = state_of(rule);
  scan_operator op{type};
  if (state.function) op.function = state_of(*state.function);
  op.start = {typed_argument("identity",
                             state.identity.value_or(extreme_of(type, state.is_minimum)), type)};
  return op;
}

inline scan_operator make_reduce_operator(const reduce_rule& rule, const input& values,
                                          const bin_lists& lists,
                                          std::optional<scalar_type> wanted) {
  const scalar_type factors = lists.coefficients ? lists.coefficients->type() : values.type();
  const scalar_type type = wanted.value_or(common_type(values.type(), factors));
  if (type == scalar_type::float16) throw argument_error("reduce: the output can't be float16");
  for (const scalar_type from : {values.type(), factors}) {
    if (!can_compute(type, from)) {
      throw argument_error(
          concat("reduce: the output (", type, ") can't hold the input (", from, ")"));
    }
  }
  return operator_of(rule, type);
}

}  // namespace detail

HISTOCL_INLINE void reduce(const runtime& owner, const input& values, const bin_lists& lists,
                           const view& output, const reduce_rule& rule, queue_handle queue,
                           const call_options& options) {
  const dataset entries = detail::dataset_of(lists, values);
  const detail::scan_operator op = detail::make_reduce_operator(rule, values, lists, output.type());
  detail::with_kept_plan(
      owner, detail::plan_request{detail::concat(op.type), entries, options}.add(op.function),
      [&] {
        return detail::with_status<reduce_plan>(
            owner, values, lists, rule,
            {detail::rounded_items(entries.size()), 0, op.type, options.policy});
      },
      [&](reduce_plan& plan) { plan.rebind(rule); },
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, values, lists, {output, plan.status}, options.after));
      });
}

HISTOCL_INLINE reduce_plan::reduce_plan(const runtime& owner, const input& values,
                                        const bin_lists& lists, const reduce_rule& rule,
                                        const reduce_options& options)
    : plan_base(owner, detail::dataset_of(lists, values), options.max_items, options.max_bins,
                options.policy, options.scratch) {
  const detail::scan_operator op =
      detail::make_reduce_operator(rule, values, lists, options.output_type);
  state_->build({}, [&](const detail::planning& plan) {
    const scalar_type factors = lists.coefficients ? lists.coefficients->type() : values.type();
    if ((std::max)({op.type, values.type(), factors}) == scalar_type::float64) {
      detail::require_fp64(plan.policy.limits(), "a reduction of float64");
    }
    reduce_ = std::make_shared<detail::reduce_stage>(plan, op);
  });
}

HISTOCL_INLINE void reduce_plan::rebind(const reduce_rule& rule) {
  detail::scan_operator next = detail::operator_of(rule, reduce_->op.type);
  detail::require_same_shape("function", reduce_->op.function, next.function);
  reduce_->op = std::move(next);
}

HISTOCL_INLINE list_output reduce_plan::make_output() const {
  return {allocate(state_->owner, reduce_->op.type, state_->max_segments), state_->make_status()};
}

HISTOCL_INLINE call_event reduce_plan::enqueue(queue_handle queue, const input& values,
                                               const bin_lists& lists, const list_output& output,
                                               const wait_list& after) {
  const detail::output_rule rule{
      "the output", output.values, reduce_->op.type, lists.offsets.size() - 1, false, true};
  reduce_->enqueue(state_->start_call(queue, after, detail::dataset_of(lists, values), {rule},
                                      output.status, reduce_->op.function.arguments),
                   output.values);
  return state_->chain.end();
}

HISTOCL_INLINE reduce_rule sums() {
  return detail::access::make<reduce_rule>(detail::reduce_rule_state{0, {}});
}

HISTOCL_INLINE reduce_rule minima() {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{{}, "b < a || b != b ? b : a", true});
}

HISTOCL_INLINE reduce_rule maxima() {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{{}, "b > a || b != b ? b : a"});
}

HISTOCL_INLINE reduce_rule reduction(number identity, binary_function function) {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{identity, std::move(function)});
}

}  // namespace histocl
