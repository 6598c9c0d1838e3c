#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <histocl/bin_lists.hpp>
#include <histocl/scan.hpp>

namespace histocl {

namespace detail {

class reduce_stage;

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

reduce_rule sums();

/// NaN if any value is. An empty bin gets infinity, or the type's highest value.
reduce_rule minima();

reduce_rule maxima();

/// An associative function, which need not commute, and the value that it leaves others unchanged
/// by. An empty bin gets that.
reduce_rule reduction(number identity, binary_function function);

struct reduce_options {
  /// The most entries and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  /// The type to compute in. By default one of 32 bits or more that holds values and coefficients.
  std::optional<scalar_type> output_type = {};
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// Compiled kernels that reduce the values of each bin's items, in the order of its list. The same
/// call gives the same bits every time. One thread uses a plan at a time.
class reduce_plan : public detail::plan_base {
 public:
  reduce_plan(const runtime& owner, const input& values, const bin_lists& lists,
              const reduce_rule& rule, const reduce_options& options = {});

  /// Takes a rule that differs in its identity or its function's constants. Nothing is built.
  void rebind(const reduce_rule& rule);

  /// One value for each bin.
  list_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const input& values, const bin_lists& lists,
                     const list_output& output, const wait_list& after = {});

 private:
  std::shared_ptr<detail::reduce_stage> reduce_;
};

inline reduce_plan plan_reduce(const runtime& owner, const input& values, const bin_lists& lists,
                               const reduce_rule& rule, const reduce_options& options = {}) {
  return {owner, values, lists, rule, options};
}

/// Reduces `values` by bin into `output`, in the output's type. Blocks, and compiles on first use.
void reduce(const runtime& owner, const input& values, const bin_lists& lists, const view& output,
            const reduce_rule& rule, queue_handle queue, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/reduce.ipp>
#endif
