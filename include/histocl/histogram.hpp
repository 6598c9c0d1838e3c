#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <histocl/plan.hpp>
#include <histocl/result/derived.hpp>
#include <histocl/result/merge.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

namespace detail {
class box_count_stage;
class count_stage;
class histogram_call;
class search_stage;
class subtract_stage;
class unpack_stage;
}  // namespace detail

struct histogram_options {
  /// The most items, bins and segments that the plan will take; 0 means those it is made with.
  /// Bins are multiplied over the axes and added over the channels.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  std::size_t max_segments = 0;
  /// `uint32` or `uint64`.
  scalar_type count_type = scalar_type::uint32;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
  /// Whether the plan is to `subtract` too. Any statistics must then be integer or fixed-point
  /// sums.
  bool subtracts = false;
};

/// A histogram on the device, row-major: [segment][channel][axis 0]...[axis d].
struct histogram_output {
  view counts;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
  /// For each weight column, the statistics that were asked for, laid out as `counts` is.
  std::vector<per_statistic<view>> weights = {};
  /// Optional, where the plan `searches()`: `uint64`. For each segment, where each bin starts
  /// among its samples, and then where the last ends.
  view offsets = {};
  /// Under `accumulation::exact`, for each weight column: its sums before rounding, which are
  /// `unrounded_words()` of `uint32` for each bin. Only `accumulate` needs them.
  std::vector<view> unrounded = {};
};

/// Histograms to subtract from each other, which have the bins of one plan.
struct histogram_difference {
  histogram_output whole;
  /// The histogram of some of the items of `whole`.
  histogram_output part;
  /// How many segments of `part` to take.
  std::size_t segments = 1;
  /// Optional: `uint32`. For each of those, the segment of `whole` that it is a part of.
  view parents = {};
};

/// Compiled kernels that count datasets of one shape. One thread uses a plan at a time.
class histogram_plan : public detail::binning_plan {
 public:
  histogram_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                 const histogram_options& options = {});

  /// Whether the samples are `sorted()` and nothing rules out a search for the edges.
  bool searches() const { return search_ != nullptr; }

  /// The one in use, which for a plan with weights is never `automatic`.
  histocl::accumulation accumulation() const;

  /// An empty histogram in new buffers, large enough for any call of the plan.
  histogram_output make_output() const;

  /// Overwrites the output with the histogram of `data`. Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& data, const histogram_output& output,
                     const wait_list& after = {}) {
    return run(queue, data, output, after, false);
  }

  /// As `enqueue`, but adds to the histogram that is there, and keeps the status's earlier bits.
  call_event accumulate(queue_handle queue, const dataset& data, const histogram_output& output,
                        const wait_list& after = {}) {
    return run(queue, data, output, after, true);
  }

  /// Overwrites `rest` with the histogram of the items that are in the whole and not in the part.
  call_event subtract(queue_handle queue, const histogram_difference& given,
                      const histogram_output& rest, const wait_list& after = {});

 protected:
  histogram_output make_output(std::size_t segments, std::size_t slot_count, bool is_zeroed,
                               bool keeps_unrounded) const;

 private:
  friend class detail::histogram_call;

  call_event run(queue_handle queue, const dataset& data, const histogram_output& output,
                 const wait_list& after, bool accumulates);

  scalar_type count_type_;
  std::shared_ptr<detail::count_stage> count_;
  std::shared_ptr<detail::box_count_stage> boxes_;
  std::shared_ptr<detail::search_stage> search_;
  std::shared_ptr<detail::subtract_stage> subtract_;
  std::shared_ptr<detail::unpack_stage> unpack_;
};

inline histogram_plan plan_histogram(const runtime& owner, const dataset& data,
                                     const axis_list& axes, const histogram_options& options = {}) {
  return {owner, data, axes, options};
}

/// Counts the samples in each bin, and keeps the statistics of any weights. Host data is streamed.
/// Blocks, and compiles on first use.
histogram_result histogram(const runtime& owner, const dataset& data, const axis_list& axes,
                           queue_handle queue, const call_options& options = {});

/// Streams host data through several devices at once.
histogram_result histogram(const std::vector<device_queue>& devices, const dataset& data,
                           const axis_list& axes, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/histogram.ipp>
#endif
