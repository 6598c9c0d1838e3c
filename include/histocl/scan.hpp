#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include <histocl/call_options.hpp>
#include <histocl/plan.hpp>

namespace histocl {

namespace detail {

class scan_stage;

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
scan_rule inclusive();

/// As `inclusive()`, with an associative function for the sum. It need not be commutative.
scan_rule inclusive(binary_function function);

/// Output `i` is the sum of `initial` and inputs 0 to `i - 1`.
scan_rule exclusive(number initial = 0);

scan_rule exclusive(number initial, binary_function function);

struct scan_options {
  /// The most items that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  /// The type that the scan computes in; by default the input's, widened to 32 bits.
  std::optional<scalar_type> output_type = {};
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
  /// The most segments that the plan will take; 0 means those it is made with.
  std::size_t max_segments = 0;
};

struct scan_output {
  /// With room for every input. It may be the input itself.
  view values;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// Compiled kernels that scan inputs of one shape. The values may also be a dataset of one column,
/// whose segments are then each scanned on their own, and whose masked items are passed over. One
/// thread uses a plan at a time.
class scan_plan : public detail::plan_base {
 public:
  scan_plan(const runtime& owner, const input& values, const scan_rule& rule,
            const scan_options& options = {})
      : scan_plan(owner, rule, dataset(values), options) {}

  template <std::same_as<dataset> Dataset>
  scan_plan(const runtime& owner, const Dataset& values, const scan_rule& rule,
            const scan_options& options = {})
      : scan_plan(owner, rule, values, options) {}

  /// Takes a rule that differs in its initial value or its function's constants. Nothing is built.
  void rebind(const scan_rule& rule);

  scan_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const input& values, const scan_output& output,
                     const wait_list& after = {}) {
    return run(queue, values, output, after);
  }

  template <std::same_as<dataset> Dataset>
  call_event enqueue(queue_handle queue, const Dataset& values, const scan_output& output,
                     const wait_list& after = {}) {
    return run(queue, values, output, after);
  }

 private:
  scan_plan(const runtime& owner, const scan_rule& rule, const dataset& values,
            const scan_options& options);
  call_event run(queue_handle queue, const dataset& values, const scan_output& output,
                 const wait_list& after);

  std::shared_ptr<detail::scan_stage> scan_;
};

inline scan_plan plan_scan(const runtime& owner, const input& values, const scan_rule& rule,
                           const scan_options& options = {}) {
  return {owner, values, rule, options};
}

template <std::same_as<dataset> Dataset>
scan_plan plan_scan(const runtime& owner, const Dataset& values, const scan_rule& rule,
                    const scan_options& options = {}) {
  return {owner, values, rule, options};
}

namespace detail {
void scan_dataset(const runtime& owner, const dataset& values, const view& output,
                  const scan_rule& rule, queue_handle queue, const call_options& options);
}

/// Scans `values` into `output`, in the output's type. Blocks, and compiles on first use.
inline void scan(const runtime& owner, const input& values, const view& output,
                 const scan_rule& rule, queue_handle queue, const call_options& options = {}) {
  detail::scan_dataset(owner, values, output, rule, queue, options);
}

template <std::same_as<dataset> Dataset>
void scan(const runtime& owner, const Dataset& values, const view& output, const scan_rule& rule,
          queue_handle queue, const call_options& options = {}) {
  detail::scan_dataset(owner, values, output, rule, queue, options);
}

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/scan.ipp>
#endif
