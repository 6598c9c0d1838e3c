#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <histocl/axis/thresholds.hpp>
#include <histocl/input/function.hpp>
#include <histocl/plan.hpp>
#include <histocl/stages/count.hpp>

namespace histocl {

struct count_if_options {
  /// The most items that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

struct count_if_output {
  /// One `uint64`.
  view count;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// A predicate that holds for samples equal to `value` as real numbers. Its shape doesn't depend on
/// the value, and it needs no fp64 for doubles.
inline unary_function equals(const number& value, scalar_type sample_type) {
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

/// Compiled kernels that count matching samples. One thread uses a plan at a time.
class count_if_plan : public detail::plan_base {
 public:
  count_if_plan(const runtime& owner, const input& samples, unary_function predicate,
                const count_if_options& options = {})
      : plan_base(owner, samples, options), predicate_(std::move(predicate)) {
    build(options, [&](const detail::planning& plan) {
      detail::program_builder builder(plan.policy.limits(), bind(samples));
      detail::add_input(builder, samples);
      detail::add_sample_function(builder, "uint", "matches", samples.type(), "!!",
                                  detail::state_of(predicate_));
      count_.emplace(plan, std::move(builder), detail::workload_of(samples));
    });
  }

  /// Takes a predicate that differs in its constants and buffers alone. Nothing is built.
  void rebind(unary_function predicate) {
    detail::require_same_shape("predicate", detail::state_of(predicate_),
                               detail::state_of(predicate));
    predicate_ = std::move(predicate);
  }

  count_if_output make_output() const {
    return {allocate(owner(), scalar_type::uint64, 1), make_status()};
  }

  /// Never blocks, builds or allocates.
  compute::event enqueue(cl_command_queue queue, const input& samples,
                         const count_if_output& output, const wait_list& after = {}) {
    const detail::bindings bound = bind(samples);
    const detail::running_call call =
        start_call(queue, after, samples, bound, {{"count", output.count, scalar_type::uint64, 1}},
                   output.status);
    count_->enqueue(call, bound, samples.size(), output.count.slice(0, 1));
    return call.chain.last();
  }

 private:
  detail::bindings bind(const input& samples) const {
    return detail::bind_input(samples).add("function", detail::state_of(predicate_).arguments);
  }

  unary_function predicate_;
  std::optional<detail::count_if_stage> count_;
};

inline count_if_plan plan_count_if(const runtime& owner, const input& samples,
                                   unary_function predicate, const count_if_options& options = {}) {
  return {owner, samples, std::move(predicate), options};
}

/// The number of samples for which `predicate` holds. Blocks, and compiles on first use.
inline std::uint64_t count_if(const runtime& owner, const input& samples, unary_function predicate,
                              cl_command_queue queue, const call_options& options = {}) {
  count_if_plan plan(owner, samples, std::move(predicate), {.policy = options.policy});
  const count_if_output output = plan.make_output();
  check_status(output.status, queue, plan.enqueue(queue, samples, output, options.after));
  return download<std::uint64_t>(output.count, queue).front();
}

/// Over iterators, whose values may also be tuples, vectors or structs.
template <device_iterator Iterator, class Predicate>
std::uint64_t count_if(const runtime& owner, const Iterator& first, const Iterator& last,
                       const Predicate& predicate, cl_command_queue queue,
                       const call_options& options = {}) {
  if constexpr (scalar<detail::value_of<Iterator>>) {
    return count_if(owner, input(first, last), predicate, queue, options);
  } else {
    const std::size_t size = detail::range_size(first, last);
    detail::fragment match = detail::transformed_element(first, size, predicate);
    match.code = "!!(" + match.code + ")";
    const auto matches = detail::access::make<input>(
        detail::input_state{scalar_type::uint32, size, std::move(match)});
    return count_if(owner, matches, "x", queue, options);
  }
}

/// The number of samples equal to `value` as real numbers: no float equals the double 0.1.
inline std::uint64_t count(const runtime& owner, const input& samples, const number& value,
                           cl_command_queue queue, const call_options& options = {}) {
  return count_if(owner, samples, equals(value, samples.type()), queue, options);
}

template <device_iterator Iterator>
std::uint64_t count(const runtime& owner, const Iterator& first, const Iterator& last,
                    const number& value, cl_command_queue queue, const call_options& options = {}) {
  return count(owner, input(first, last), value, queue, options);
}

}  // namespace histocl
