#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <utility>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/scan.hpp>
#include <histocl/input/function.hpp>
#include <histocl/number.hpp>

namespace histocl {

namespace detail {

struct scan_rule_state {
  std::optional<number> initial;
  std::optional<binary_function> function;
};

}  // namespace detail

/// What a scan computes. Made by `inclusive` or `exclusive`.
class scan_rule {
  friend struct detail::access;
  explicit scan_rule(detail::scan_rule_state state) : state_(std::move(state)) {}

  detail::scan_rule_state state_;
};

/// Output `i` is the sum of inputs 0 to `i`.
inline scan_rule inclusive() { return detail::access::make<scan_rule>(detail::scan_rule_state{}); }

/// As `inclusive()`, with an associative function for the sum. It need not be commutative.
inline scan_rule inclusive(binary_function function) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{{}, std::move(function)});
}

/// Output `i` is the sum of `initial` and inputs 0 to `i - 1`.
inline scan_rule exclusive(number initial = 0) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{initial, {}});
}

inline scan_rule exclusive(number initial, binary_function function) {
  return detail::access::make<scan_rule>(detail::scan_rule_state{initial, std::move(function)});
}

struct scan_options {
  /// The most items that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  /// The type that the scan computes in; by default the input's, widened to 32 bits.
  std::optional<scalar_type> output_type = {};
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

struct scan_output {
  /// With room for every input. It may be the input itself.
  view values;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

namespace detail {

constexpr scalar_type promoted(scalar_type type) {
  if (size_of(type) >= 4) return type;
  if (!is_integer(type)) return scalar_type::float32;
  return is_signed(type) ? scalar_type::int32 : scalar_type::uint32;
}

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

}  // namespace detail

/// Compiled kernels that scan inputs of one shape. One thread uses a plan at a time.
class scan_plan : public detail::plan_base {
 public:
  scan_plan(const runtime& owner, const input& values, const scan_rule& rule,
            const scan_options& options = {})
      : plan_base(owner, values, options),
        operator_(detail::make_scan_operator(
            rule, values.type(), options.output_type.value_or(detail::promoted(values.type())))) {
    // Tiles hold values of the output's type, so that is the width that counts.
    std::optional<detail::plan_key> key = operator_.is_sum() ? key_if_plain("scan") : std::nullopt;
    if (key) key->sample_bytes = size_of(operator_.type);
    build(options, key, [&](const detail::planning& plan) {
      if (operator_.type == scalar_type::float64) {
        detail::require_fp64(plan.policy.limits(), "a scan into float64");
      }
      scan_.emplace(plan, values, operator_);
    });
  }

  /// Takes a rule that differs in its initial value or its function's constants. Nothing is built.
  void rebind(const scan_rule& rule) {
    detail::scan_operator next =
        detail::make_scan_operator(rule, shape().items.sources.front().type, operator_.type);
    if (next.start.size() != operator_.start.size()) {
      throw argument_error("rebind: a plan can't change between inclusive and exclusive");
    }
    detail::require_same_shape("function", operator_.function, next.function);
    operator_ = std::move(next);
  }

  scan_output make_output() const {
    return {allocate(owner(), operator_.type, max_items()), make_status()};
  }

  /// Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const input& values, const scan_output& output,
                     const wait_list& after = {}) {
    const dataset data = values;
    const detail::running_call call =
        start_call(queue, after, data, operator_.bind(data),
                   {{"the output", output.values, operator_.type, values.size(),
                     is_in_place(values, output), true}},
                   output.status);
    scan_->enqueue(call, data, operator_, output.values, true);
    return call.chain.end();
  }

 private:
  static bool is_in_place(const input& values, const scan_output& output) {
    const std::optional<view>& source = detail::state_of(values).stored;
    return source && source->is_packed() &&
           size_of(source->type()) == size_of(output.values.type()) &&
           source->buffer() == output.values.buffer() &&
           source->byte_offset() == output.values.byte_offset();
  }

  detail::scan_operator operator_;
  std::optional<detail::scan_stage> scan_;
};

inline scan_plan plan_scan(const runtime& owner, const input& values, const scan_rule& rule,
                           const scan_options& options = {}) {
  return {owner, values, rule, options};
}

/// Scans `values` into `output`, in the output's type. Blocks, and compiles on first use.
inline void scan(const runtime& owner, const input& values, const view& output,
                 const scan_rule& rule, cl_command_queue queue, const call_options& options = {}) {
  const dataset data = values;
  const detail::scan_rule_state& state = detail::state_of(rule);
  detail::plan_request request{
      detail::concat(state.initial ? "exclusive " : "inclusive ", output.type()), data, options};
  if (state.function) request.add(detail::state_of(*state.function));
  detail::run_once<detail::with_status<scan_plan>>(
      owner, request, [&](scan_plan& plan) { plan.rebind(rule); },
      [&](auto& plan) {
        check_status(plan.status, queue,
                     plan.enqueue(queue, values, {output, plan.status}, options.after));
      },
      values, rule,
      scan_options{detail::rounded_items(values.size()), output.type(), options.policy});
}

}  // namespace histocl
