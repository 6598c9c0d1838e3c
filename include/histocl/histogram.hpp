#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

#include <histocl/binning_plan.hpp>
#include <histocl/stages/count.hpp>

namespace histocl {

struct histogram_options {
  /// The most items and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  /// `uint32` or `uint64`.
  scalar_type count_type = scalar_type::uint32;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// A histogram on the device.
struct histogram_output {
  /// The first `axis.extent()` elements are written.
  view counts;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// A histogram on the host.
struct histogram_result {
  std::vector<axis> axes;
  std::vector<scalar_type> sample_types;
  /// The extent of each dimension of `counts`, which is row-major.
  std::vector<std::size_t> shape;
  std::vector<std::uint64_t> counts;
  std::uint64_t samples = 0;
  /// Samples that are in no bin.
  std::uint64_t dropped = 0;

  std::vector<number> edges(std::size_t axis_number = 0) const {
    return axes.at(axis_number).edges(sample_types.at(axis_number));
  }
};

/// Compiled kernels that count inputs of one shape. One thread uses a plan at a time.
class histogram_plan : public detail::binning_plan {
 public:
  histogram_plan(const runtime& owner, const input& samples, const histocl::axis& bins,
                 const histogram_options& options = {})
      : binning_plan(owner, samples, bins, options), count_type_(options.count_type) {
    if (count_type_ != scalar_type::uint32 && count_type_ != scalar_type::uint64) {
      throw argument_error(
          detail::concat("count_type (", count_type_, ") must be uint32 or uint64"));
    }
    if (count_type_ == scalar_type::uint32 &&
        max_items() > std::numeric_limits<std::uint32_t>::max()) {
      throw argument_error(detail::concat(max_items(), " items could overflow uint32 counts; ",
                                          "set count_type to uint64"));
    }
    build(options, [&](const detail::planning& plan) {
      count_.emplace(plan, start_program(samples), detail::workload_of(samples), max_slots(),
                     count_type_);
    });
  }

  /// New buffers, large enough for any axis that `rebind` takes.
  histogram_output make_output() const {
    return {allocate(owner(), count_type_, max_slots()), make_status()};
  }

  /// Overwrites the counts with those of `samples`. Never blocks, builds or allocates.
  compute::event enqueue(cl_command_queue queue, const input& samples,
                         const histogram_output& output, const wait_list& after = {}) {
    const detail::bindings bound = bind(samples);
    const detail::running_call call =
        start_call(queue, after, samples, bound,
                   {{"counts", output.counts, count_type_, axis().extent()}}, output.status);
    count_->enqueue(call, bound, samples.size(), output.counts.slice(0, axis().extent()));
    return call.chain.last();
  }

 private:
  scalar_type count_type_;
  std::optional<detail::count_stage> count_;
};

inline histogram_plan plan_histogram(const runtime& owner, const input& samples, const axis& bins,
                                     const histogram_options& options = {}) {
  return {owner, samples, bins, options};
}

/// Counts the samples in each bin. Blocks, and compiles on first use.
inline histogram_result histogram(const runtime& owner, const input& samples, const axis& bins,
                                  cl_command_queue queue, const call_options& options = {}) {
  const bool is_huge = samples.size() > std::numeric_limits<std::uint32_t>::max();
  histogram_plan plan(owner, samples, bins,
                      {.max_bins = detail::rounded_capacity(bins.bins()),
                       .count_type = is_huge ? scalar_type::uint64 : scalar_type::uint32,
                       .policy = options.policy});
  const histogram_output output = plan.make_output();
  check_status(output.status, queue, plan.enqueue(queue, samples, output, options.after));

  histogram_result result{{bins},
                          {samples.type()},
                          {bins.extent()},
                          detail::download_widened(output.counts.slice(0, bins.extent()), queue),
                          samples.size()};
  if (const std::optional<view>& length = detail::state_of(samples).length_view) {
    result.samples = detail::download_widened(*length, queue).front();
  }
  result.dropped = result.samples -
                   std::accumulate(result.counts.begin(), result.counts.end(), std::uint64_t{0});
  return result;
}

}  // namespace histocl
