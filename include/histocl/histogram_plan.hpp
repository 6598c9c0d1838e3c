#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/detail/binning_plan.hpp>

namespace histocl {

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
};

/// Compiled kernels that count datasets of one shape. One thread uses a plan at a time.
class histogram_plan : public detail::binning_plan {
 public:
  histogram_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                 const histogram_options& options = {})
      : binning_plan(owner, data, axes, options, true), count_type_(options.count_type) {
    detail::refuse_payload(shape(), "a histogram");
    if (count_type_ != scalar_type::uint32 && count_type_ != scalar_type::uint64) {
      throw argument_error(
          detail::concat("count_type (", count_type_, ") must be uint32 or uint64"));
    }
    if (count_type_ == scalar_type::uint32 &&
        max_items() > (std::numeric_limits<std::uint32_t>::max)()) {
      throw argument_error(detail::concat(max_items(), " items could overflow uint32 counts; ",
                                          "set count_type to uint64"));
    }
    build(options, key_if_even("histogram"), [&](const detail::planning& plan) {
      if (searches()) {
        search_.emplace(plan, start_program(data), shape(), axis(), count_type_);
      } else {
        const auto widest = static_cast<std::uint32_t>(layout().widest_channel);
        count_.emplace(plan, start_program(data), shape(),
                       detail::count_capacity{max_slots(), widest, count_type_});
      }
    });
  }

  /// Whether the samples are `sorted()` and nothing rules out a search for the edges.
  using binning_plan::searches;

  /// An empty histogram in new buffers, large enough for any call of the plan.
  histogram_output make_output() const { return make_output(max_segments(), max_slots(), true); }

  /// Overwrites the output with the histogram of `data`. Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const dataset& data, const histogram_output& output,
                     const wait_list& after = {}) {
    return run(queue, data, output, after, false);
  }

  /// As `enqueue`, but adds to the histogram that is there, and keeps the status's earlier bits.
  call_event accumulate(cl_command_queue queue, const dataset& data, const histogram_output& output,
                        const wait_list& after = {}) {
    return run(queue, data, output, after, true);
  }

 protected:
  histogram_output make_output(std::size_t segments, std::size_t slot_count, bool is_zeroed) const {
    const auto make = [&](scalar_type type, std::size_t size) {
      return (is_zeroed ? detail::allocate_zeros : allocate)(owner(), type, size);
    };
    histogram_output output{make(count_type_, segments * slot_count), make(scalar_type::uint32, 1)};
    output.weights.resize(shape().weights.size());
    for_each_statistic([&](std::size_t column, statistic kind, scalar_type type) {
      output.weights[column][kind] = make(type, segments * slot_count);
    });
    if (searches()) output.offsets = make(scalar_type::uint64, segments * (slot_count + 1));
    return output;
  }

 private:
  template <class Visit>
  void for_each_statistic(const Visit& visit) const {
    const detail::dataset_state& data = shape();
    for (std::size_t column = 0; column < data.weights.size(); ++column) {
      for (const statistic kind : data.weighting.statistics) {
        visit(column, kind,
              statistic_type(kind, data.source_of(data.weights[column]).type,
                             data.weighting.output_type));
      }
    }
  }

  call_event run(cl_command_queue queue, const dataset& data, const histogram_output& output,
                 const wait_list& after, bool accumulates) {
    if (output.weights.size() != shape().weights.size()) {
      throw argument_error(detail::concat("the output must have ", shape().weights.size(),
                                          " weight columns, not ", output.weights.size()));
    }
    const std::size_t segments = detail::state_of(data).segments();
    const std::size_t cells = cells_of(data);
    std::vector<detail::output_rule> rules = {{"counts", output.counts, count_type_, cells}};
    std::vector<per_statistic<view>> weights(output.weights.size());
    for_each_statistic([&](std::size_t column, statistic kind, scalar_type type) {
      weights[column][kind] = output.weights[column][kind];
      rules.push_back({detail::concat("weights[", column, "][", kind, "]"), weights[column][kind],
                       type, cells});
    });
    if (!output.offsets.empty()) {
      if (!searches()) {
        throw argument_error(
            "offsets need sorted() samples on one axis that has edges and doesn't "
            "wrap, with no mask or weights");
      }
      rules.push_back({"offsets", output.offsets, scalar_type::uint64, cells + segments});
    }

    const detail::bindings bound = bind_with_axes(data);
    const detail::running_call call = start_call(queue, after, data, bound, rules, output.status);
    const detail::count_request request{data.size(), segments,      layout().slot_count(),
                                        accumulates, output.counts, weights};
    if (search_) search_->enqueue(call, bound, request, output.offsets);
    if (count_) count_->enqueue(call, bound, request);
    return call.chain.end();
  }

  scalar_type count_type_;
  std::optional<detail::count_stage> count_;
  std::optional<detail::search_stage> search_;
};

inline histogram_plan plan_histogram(const runtime& owner, const dataset& data,
                                     const axis_list& axes, const histogram_options& options = {}) {
  return {owner, data, axes, options};
}

}  // namespace histocl
