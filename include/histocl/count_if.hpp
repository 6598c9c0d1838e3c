#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <histocl/detail/axis/thresholds.hpp>
#include <histocl/detail/one_call.hpp>
#include <histocl/input/function.hpp>
#include <histocl/stream/stream.hpp>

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

/// Compiled kernels that count the samples that match, among those that are not masked. One thread
/// uses a plan at a time.
class count_if_plan : public detail::plan_base {
 public:
  count_if_plan(const runtime& owner, const dataset& samples, unary_function predicate,
                const count_if_options& options = {})
      : plan_base(owner, samples.where(predicate), options), predicate_(std::move(predicate)) {
    if (samples.channels() > 1)
      throw argument_error(detail::concat("count_if takes 1 channel, not ", samples.channels()));
    detail::refuse_weights(shape(), "count_if");
    detail::refuse_payload(shape(), "count_if");
    if (shape().has_segments()) throw argument_error("count_if takes no segments");
    build(options, key_if_plain("count_if", 1, 1), [&](const detail::planning& plan) {
      launch_ = detail::choose_count_if(plan.policy, detail::workload_of(shape()));
      const dataset matches = samples.where(predicate_);
      detail::program_builder builder(plan.policy.limits(), bind(matches));
      detail::add_items(builder, shape());
      const bool has_ledger =
          detail::choose_ledger(plan.policy, "count_if", max_items(), detail::may_fault(shape()));
      ledger_ = detail::allocate_zeros(owner, scalar_type::uint64, has_ledger ? 1 : 0);
      detail::add_counts(builder, scalar_type::uint64, has_ledger);
      detail::add_tile_loop(builder, shape(), launch_);
      builder.set("IS_PER_CORE", launch_.per_core);
      const detail::program built(plan.owner, std::move(builder), "count_if.cl",
                                  launch_.work_group_size);
      clear_ = built.make_kernel("clear");
      count_ = built.make_kernel("count_matches");
    });
  }

  /// Takes a predicate that differs in its constants and buffers alone. Nothing is built.
  void rebind(unary_function predicate) {
    detail::require_same_shape("predicate", detail::state_of(predicate_),
                               detail::state_of(predicate));
    predicate_ = std::move(predicate);
  }

  /// A count of 0 in new buffers.
  count_if_output make_output() const {
    return {detail::allocate_zeros(owner(), scalar_type::uint64, 1), make_status()};
  }

  /// Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const dataset& samples, const count_if_output& output,
                     const wait_list& after = {}) {
    return run(queue, samples, output, after, false);
  }

  /// As `enqueue`, but adds to the count that is there, and keeps the status's earlier bits.
  call_event accumulate(cl_command_queue queue, const dataset& samples,
                        const count_if_output& output, const wait_list& after = {}) {
    return run(queue, samples, output, after, true);
  }

 private:
  call_event run(cl_command_queue queue, const dataset& samples, const count_if_output& output,
                 const wait_list& after, bool accumulates) {
    const dataset matches = samples.where(predicate_);
    const detail::bindings bound = bind(matches);
    const detail::running_call call =
        start_call(queue, after, matches, bound, {{"count", output.count, scalar_type::uint64, 1}},
                   output.status);
    if (!accumulates && ledger_.empty()) call.clear(clear_, output.count.slice(0, 1));
    call.launch(count_, launch_.groups_for(samples.size()), bound, output.count,
                accumulates ? view() : ledger_);
    return call.chain.end();
  }

  unary_function predicate_;
  detail::launch_settings launch_;
  view ledger_;
  detail::kernel clear_, count_;
};

inline count_if_plan plan_count_if(const runtime& owner, const dataset& samples,
                                   unary_function predicate, const count_if_options& options = {}) {
  return {owner, samples, std::move(predicate), options};
}

/// Streams host data through several devices at once.
inline std::uint64_t count_if(const std::vector<device_queue>& devices, const dataset& samples,
                              const unary_function& predicate, const call_options& options = {}) {
  detail::chunk_stream stream(devices, samples, options);
  const std::vector<std::uint64_t> counts = stream.on_each_device([&](const device_queue& device) {
    count_if_plan plan(device.owner, stream.example(device.owner), predicate,
                       {.max_items = stream.chunks().max_items(), .policy = options.policy});
    const count_if_output output = plan.make_output();
    stream.drain(device, [&](const dataset& chunk, std::size_t, const wait_list& after) {
      return plan.accumulate(device.queue, chunk, output, after);
    });
    check_status(output.status, device.queue);
    return download<std::uint64_t>(output.count, device.queue).front();
  });
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

/// The number of samples for which `predicate` holds. Host data is streamed. Blocks, and compiles
/// on first use.
inline std::uint64_t count_if(const runtime& owner, const dataset& samples,
                              const unary_function& predicate, cl_command_queue queue,
                              const call_options& options = {}) {
  if (detail::is_on_host(detail::state_of(samples))) {
    return count_if(detail::one_device(owner, queue), samples, predicate, options);
  }
  const dataset matches = samples.where(predicate);
  std::uint64_t count = 0;
  detail::run_once<detail::with_output<count_if_plan>>(
      owner, detail::plan_request{"count_if", matches, options}.add(detail::state_of(predicate)),
      [&](count_if_plan& plan) { plan.rebind(predicate); },
      [&](auto& plan) {
        const compute::event done = plan.enqueue(queue, samples, plan.output, options.after);
        if (detail::may_fault(detail::state_of(samples)))
          check_status(plan.output.status, queue, done);
        count = download<std::uint64_t>(plan.output.count, queue, done).front();
      },
      samples, predicate, count_if_options{detail::rounded_items(samples.size()), options.policy});
  return count;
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
inline std::uint64_t count(const runtime& owner, const dataset& samples, const number& value,
                           cl_command_queue queue, const call_options& options = {}) {
  const scalar_type type = detail::state_of(samples).items.sources.front().type;
  return count_if(owner, samples, equals(value, type), queue, options);
}

template <device_iterator Iterator>
std::uint64_t count(const runtime& owner, const Iterator& first, const Iterator& last,
                    const number& value, cl_command_queue queue, const call_options& options = {}) {
  return count(owner, input(first, last), value, queue, options);
}

}  // namespace histocl
