#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <histocl/detail/merge.hpp>
#include <histocl/histogram_plan.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

namespace detail {

/// A plan with an output that just fits the whole dataset, of which `data` may be a chunk.
class histogram_call : public histogram_plan {
 public:
  histogram_call(const runtime& owner, const dataset& data, const axis_list& axes,
                 const histogram_options& options, const dataset_state& whole, bool is_zeroed)
      : histogram_plan(owner, data, axes, options),
        segments_(whole.has_segments() ? std::optional(whole.segments()) : std::nullopt) {
    output_ = make_output(whole.segments(), layout().slot_count(), is_zeroed);
  }

  /// The output from `segment` on.
  histogram_output output(std::size_t segment = 0) const {
    const auto skip = [](view& values, std::size_t first) {
      if (!values.empty()) values = values.slice(first, values.size() - first);
    };
    histogram_output rest = output_;
    skip(rest.counts, segment * layout().slot_count());
    skip(rest.offsets, segment * (layout().slot_count() + 1));
    for (per_statistic<view>& column : rest.weights) {
      for (const statistic kind : statistics) skip(column[kind], segment * layout().slot_count());
    }
    return rest;
  }

  /// All but `samples` and `dropped`.
  histogram_result read(cl_command_queue queue, const wait_list& after) const {
    if (may_fault(shape()) || output_.counts.empty()) check_status(output_.status, queue, after);
    histogram_result result{{}, {}, segments_, channel_offsets()};
    for (std::size_t channel = 0; channel < shape().channels; ++channel) {
      for (std::size_t dimension = 0; dimension < shape().dimensions(); ++dimension) {
        result.axes.push_back(layout().at(channel, dimension));
        result.sample_types.push_back(
            shape().source_of(shape().coordinate(channel, dimension)).type);
      }
    }
    result.shape = shape_of(result);
    result.counts = download_widened(output_.counts, queue, after);
    result.offsets = download_widened(output_.offsets, queue);
    for (const per_statistic<view>& column : output_.weights) {
      weight_result& values = result.weights.emplace_back();
      for (const statistic kind : statistics) values[kind] = download_numbers(column[kind], queue);
    }
    return result;
  }

 private:
  std::optional<std::size_t> segments_;
  histogram_output output_;
};

inline histogram_options options_for(const dataset& data, const axis_list& axes,
                                     const call_options& options) {
  return {.max_bins = rounded_capacity(data, axes),
          .count_type = type_to_count(data.size()),
          .policy = options.policy};
}

/// Chunks are added up in the output, so that keeps all the precision it can.
inline dataset with_double_output(const dataset& data) {
  dataset_state state = state_of(data);
  state.weighting.output_type = scalar_type::float64;
  return access::make<dataset>(std::move(state));
}

inline void round_to_output_type(histogram_result& result, const dataset_state& data) {
  for (std::size_t column = 0; column < result.weights.size(); ++column) {
    for (const statistic kind : data.weighting.statistics) {
      const scalar_type weights = data.source_of(data.weights[column]).type;
      if (statistic_type(kind, weights, data.weighting.output_type) != scalar_type::float32)
        continue;
      for (number& value : result.weights[column][kind])
        value = static_cast<float>(value.to_double());
    }
  }
}

inline histogram_result with_samples(histogram_result result, std::uint64_t items) {
  result.samples = items * result.channels();
  result.dropped = result.samples - total_of(result.counts);
  return result;
}

}  // namespace detail

/// Streams host data through several devices at once. Blocks, and compiles on first use.
inline histogram_result histogram(const std::vector<device_queue>& devices, const dataset& data,
                                  const axis_list& axes, const call_options& options = {}) {
  histogram_options planned = detail::options_for(data, axes, options);
  // Before the stream sets anything aside for each segment.
  detail::require_result_size(
      detail::state_of(data).segments(),
      detail::bin_layout(axes, data.channels(), data.dimensions()).slot_count());
  detail::chunk_stream stream(devices, detail::with_double_output(data), options);
  planned.max_items = stream.chunks().max_items();
  planned.max_segments = stream.chunks().max_segments();
  std::vector<histogram_result> results = stream.on_each_device([&](const device_queue& device) {
    detail::histogram_call call(device.owner, stream.example(device.owner), axes, planned,
                                detail::state_of(data), true);
    stream.drain(device, [&](const dataset& chunk, std::size_t segment, const wait_list& after) {
      return call.accumulate(device.queue, chunk, call.output(segment), after);
    });
    return call.read(device.queue, {});
  });
  for (std::size_t k = 1; k < results.size(); ++k) detail::merge_into(results.front(), results[k]);
  detail::round_to_output_type(results.front(), detail::state_of(data));
  return detail::with_samples(std::move(results.front()), stream.chunks().items());
}

/// Counts the samples in each bin, and keeps the statistics of any weights. Host data is streamed.
/// Blocks, and compiles on first use.
inline histogram_result histogram(const runtime& owner, const dataset& data, const axis_list& axes,
                                  cl_command_queue queue, const call_options& options = {}) {
  const detail::dataset_state& state = detail::state_of(data);
  if (detail::is_on_host(state))
    return histogram(detail::one_device(owner, queue), data, axes, options);

  histogram_options planned = detail::options_for(data, axes, options);
  planned.max_items = detail::rounded_items(data.size());
  histogram_result result;
  detail::run_once<detail::histogram_call>(
      owner, detail::binning_request("histogram", data, axes, options),
      [&](histogram_plan& plan) { plan.rebind(axes); },
      [&](detail::histogram_call& call) {
        result = call.read(queue, call.enqueue(queue, data, call.output(), options.after));
      },
      data, axes, planned, state, false);
  return detail::with_samples(std::move(result), detail::item_count(state, queue));
}

}  // namespace histocl
