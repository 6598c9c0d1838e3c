#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <histocl/plan.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

namespace detail {
class digitize_stage;
}

struct digitize_options {
  /// The most items and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

struct digitize_output {
  /// `int32`, as [item][channel]: the sample's place in its own histogram, or -1 if it is dropped.
  view bins;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// Compiled kernels that find each sample's bin. Weights and segments play no part. One thread uses
/// a plan at a time.
class digitize_plan : public detail::binning_plan {
 public:
  digitize_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                const digitize_options& options = {});

  digitize_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& data, const digitize_output& output,
                     const wait_list& after = {});

 private:
  std::shared_ptr<detail::digitize_stage> digitize_;
};

inline digitize_plan plan_digitize(const runtime& owner, const dataset& data, const axis_list& axes,
                                   const digitize_options& options = {}) {
  return {owner, data, axes, options};
}

/// Each sample's bin, as `digitize_output` has it. Host data is streamed. Blocks, and compiles on
/// first use.
std::vector<std::int32_t> digitize(const runtime& owner, const dataset& data, const axis_list& axes,
                                   queue_handle queue, const call_options& options = {});

namespace detail {

/// The same, with each chunk's bins handed to `take` in turn; by `own` plan, if there is one.
void digitize_chunks(const runtime& owner, const dataset& data, const axis_list& axes,
                     queue_handle queue, const call_options& options,
                     const std::function<void(const view& bins)>& take,
                     digitize_plan* own = nullptr);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/digitize.ipp>
#endif
