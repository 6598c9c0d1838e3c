#pragma once

#include <limits>
#include <optional>
#include <utility>

#include <histocl/bin_lists.hpp>
#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/reduce.hpp>
#include <histocl/scan.hpp>

namespace histocl {

namespace detail {

struct reduce_rule_state {
  /// Without one, it is the type's highest value for a minimum, or its lowest.
  std::optional<number> identity;
  std::optional<binary_function> function;
  bool is_minimum = false;
};

}  // namespace detail

/// What a reduction computes for each bin. Made by `sums`, `minima`, `maxima` or `reduction`.
class reduce_rule {
  friend struct detail::access;
  explicit reduce_rule(detail::reduce_rule_state state) : state_(std::move(state)) {}

  detail::reduce_rule_state state_;
};

inline reduce_rule sums() {
  return detail::access::make<reduce_rule>(detail::reduce_rule_state{0, {}});
}

/// NaN if any value is. An empty bin gets infinity, or the type's highest value.
inline reduce_rule minima() {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{{}, "b < a || b != b ? b : a", true});
}

inline reduce_rule maxima() {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{{}, "b > a || b != b ? b : a"});
}

/// An associative function, which need not commute, and the value that it leaves others unchanged
/// by. An empty bin gets that.
inline reduce_rule reduction(number identity, binary_function function) {
  return detail::access::make<reduce_rule>(
      detail::reduce_rule_state{identity, std::move(function)});
}

struct reduce_options {
  /// The most entries and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  /// The type to compute in. By default one of 32 bits or more that holds values and coefficients.
  std::optional<scalar_type> output_type = {};
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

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

/// Compiled kernels that reduce the values of each bin's items, in the order of its list. The same
/// call gives the same bits every time. One thread uses a plan at a time.
class reduce_plan : public detail::plan_base {
 public:
  reduce_plan(const runtime& owner, const input& values, const bin_lists& lists,
              const reduce_rule& rule, const reduce_options& options = {})
      : plan_base(owner, detail::dataset_of(lists, values),
                  detail::list_capacity({options.max_items, options.max_bins})),
        operator_(detail::make_reduce_operator(rule, values, lists, options.output_type)) {
    build(options, [&](const detail::planning& plan) {
      const scalar_type factors = lists.coefficients ? lists.coefficients->type() : values.type();
      if ((std::max)({operator_.type, values.type(), factors}) == scalar_type::float64) {
        detail::require_fp64(plan.policy.limits(), "a reduction of float64");
      }
      const dataset entries = detail::dataset_of(lists, values);
      detail::program_builder builder(plan.policy.limits(), bind_all(entries));
      detail::add_items(builder, shape());
      reduce_.emplace(plan, std::move(builder), shape(), operator_);
    });
  }

  /// Takes a rule that differs in its identity or its function's constants. Nothing is built.
  void rebind(const reduce_rule& rule) {
    detail::scan_operator next = detail::operator_of(rule, operator_.type);
    detail::require_same_shape("function", operator_.function, next.function);
    operator_ = std::move(next);
  }

  /// One value for each bin.
  list_output make_output() const {
    return {allocate(owner(), operator_.type, segment_capacity()), make_status()};
  }

  /// Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const input& values, const bin_lists& lists,
                     const list_output& output, const wait_list& after = {}) {
    const dataset entries = detail::dataset_of(lists, values);
    const detail::bindings bound = bind_all(entries);
    const detail::running_call call = start_call(
        queue, after, entries, bound,
        {{"the output", output.values, operator_.type, lists.offsets.size() - 1, false, true}},
        output.status);
    reduce_->enqueue(call, bound, detail::state_of(entries), output.values);
    return call.chain.end();
  }

 private:
  detail::bindings bind_all(const dataset& entries) const {
    return bind(entries)
        .add("function", operator_.function.arguments)
        .add("reduce", operator_.start);
  }

  detail::scan_operator operator_;
  std::optional<detail::reduce_stage> reduce_;
};

inline reduce_plan plan_reduce(const runtime& owner, const input& values, const bin_lists& lists,
                               const reduce_rule& rule, const reduce_options& options = {}) {
  return {owner, values, lists, rule, options};
}

/// Reduces `values` by bin into `output`, in the output's type. Blocks, and compiles on first use.
inline void reduce(const runtime& owner, const input& values, const bin_lists& lists,
                   const view& output, const reduce_rule& rule, cl_command_queue queue,
                   const call_options& options = {}) {
  const dataset entries = detail::dataset_of(lists, values);
  const detail::scan_operator op = detail::make_reduce_operator(rule, values, lists, output.type());
  detail::run_once<detail::with_status<reduce_plan>>(
      owner,
      detail::plan_request{detail::concat("reduce ", op.type), entries, options}.add(op.function),
      [&](reduce_plan& plan) { plan.rebind(rule); },
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, values, lists, {output, plan.status}, options.after));
      },
      values, lists, rule,
      reduce_options{.max_items = detail::rounded_items(entries.size()),
                     .output_type = output.type(),
                     .policy = options.policy});
}

}  // namespace histocl
