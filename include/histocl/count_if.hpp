#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <histocl/plan.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

namespace detail {
class count_if_stage;
}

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
unary_function equals(const number& value, scalar_type sample_type);

/// Compiled kernels that count the samples that match, among those that are not masked. One thread
/// uses a plan at a time.
class count_if_plan : public detail::plan_base {
 public:
  count_if_plan(const runtime& owner, const dataset& samples, unary_function predicate,
                const count_if_options& options = {});

  /// Takes a predicate that differs in its constants and buffers alone. Nothing is built.
  void rebind(unary_function predicate);

  /// A count of 0 in new buffers.
  count_if_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& samples, const count_if_output& output,
                     const wait_list& after = {}) {
    return run(queue, samples, output, after, false);
  }

  /// As `enqueue`, but adds to the count that is there, and keeps the status's earlier bits.
  call_event accumulate(queue_handle queue, const dataset& samples, const count_if_output& output,
                        const wait_list& after = {}) {
    return run(queue, samples, output, after, true);
  }

 private:
  call_event run(queue_handle queue, const dataset& samples, const count_if_output& output,
                 const wait_list& after, bool accumulates);

  unary_function predicate_;
  std::shared_ptr<detail::count_if_stage> count_;
};

inline count_if_plan plan_count_if(const runtime& owner, const dataset& samples,
                                   unary_function predicate, const count_if_options& options = {}) {
  return {owner, samples, std::move(predicate), options};
}

/// The number of samples for which `predicate` holds. Host data is streamed. Blocks, and compiles
/// on first use.
std::uint64_t count_if(const runtime& owner, const dataset& samples,
                       const unary_function& predicate, queue_handle queue,
                       const call_options& options = {});

/// Streams host data through several devices at once.
std::uint64_t count_if(const std::vector<device_queue>& devices, const dataset& samples,
                       const unary_function& predicate, const call_options& options = {});

/// Over iterators, whose values may also be tuples, vectors or structs.
template <device_iterator Iterator, class Predicate>
std::uint64_t count_if(const runtime& owner, const Iterator& first, const Iterator& last,
                       const Predicate& predicate, queue_handle queue,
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
std::uint64_t count(const runtime& owner, const dataset& samples, const number& value,
                    queue_handle queue, const call_options& options = {});

template <device_iterator Iterator>
std::uint64_t count(const runtime& owner, const Iterator& first, const Iterator& last,
                    const number& value, queue_handle queue, const call_options& options = {}) {
  return count(owner, input(first, last), value, queue, options);
}

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/count_if.ipp>
#endif
