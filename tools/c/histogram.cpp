#include "handles.hpp"

struct histocl_result {
  hc::histogram_result value;
  /// What was asked for, which the values don't show where a batch has no segments.
  std::vector<hc::statistic> statistics;
};

namespace {

hc::histogram_plan& histogram_plan_of(histocl_plan* plan) {
  return plan_from<hc::histogram_plan>("histocl_plan_histogram", plan);
}

hc::statistic kept_statistic(histocl_statistic given, std::size_t column, std::size_t columns,
                             const std::vector<hc::statistic>& kept) {
  if (column >= columns) {
    throw hc::argument_error(concat("there is no weight column ", column, " among ", columns));
  }
  const hc::statistic kind = to_statistic(given);
  if (std::ranges::count(kept, kind) == 0) {
    throw hc::argument_error(concat(kind, " is not among the statistics of the dataset's weights"));
  }
  return kind;
}

hc::histogram_output to_histogram_output(const histocl_histogram_output* output,
                                         const hc::dataset& data) {
  const histocl_histogram_output given = read_struct(output, "output");
  const hc::detail::dataset_state& state = hc::detail::state_of(data);
  hc::histogram_output result{.counts = to_view(given.counts, "counts"),
                              .status = to_view(given.status, "status"),
                              .offsets = to_view(given.offsets, "offsets")};
  result.weights.resize(state.weights.size());
  for (const auto& each : array_of(given.statistics, given.statistic_count, "statistics")) {
    const hc::statistic kind = kept_statistic(each.statistic, each.column, state.weights.size(),
                                              state.weighting.statistics);
    hc::view& values = result.weights[each.column][kind];
    if (!values.empty()) {
      throw hc::argument_error(
          concat("statistics has the ", kind, " of column ", each.column, " twice"));
    }
    values = to_view(each.values, "a statistic's values");
  }
  return result;
}

}  // namespace

histocl_status histocl_plan_histogram(const histocl_runtime* runtime,
                                      const histocl_dataset* dataset, size_t axis_count,
                                      histocl_axis* const* axes,
                                      const histocl_histogram_options* options,
                                      histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_histogram_options given = read_options(options);
    return hc::plan_histogram(
        value_of(runtime, "runtime"), value_of(dataset, "dataset"), to_axes(axis_count, axes),
        {.max_items = given.max_items,
         .max_bins = given.max_bins,
         .max_segments = given.max_segments,
         .count_type = to_type(given.count_type, "count_type", hc::scalar_type::uint32),
         .policy = to_policy(given.policy),
         .scratch = to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_enqueue_histogram(histocl_plan* plan, cl_command_queue queue,
                                         const histocl_dataset* dataset,
                                         const histocl_histogram_output* output, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    hand_over(histogram_plan_of(plan).enqueue(non_null(queue, "queue"), data,
                                              to_histogram_output(output, data),
                                              to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_accumulate_histogram(histocl_plan* plan, cl_command_queue queue,
                                            const histocl_dataset* dataset,
                                            const histocl_histogram_output* output,
                                            cl_uint wait_count, const cl_event* waits,
                                            cl_event* event) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    hand_over(histogram_plan_of(plan).accumulate(non_null(queue, "queue"), data,
                                                 to_histogram_output(output, data),
                                                 to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_histogram(const histocl_runtime* runtime, cl_command_queue queue,
                                 const histocl_dataset* dataset, size_t axis_count,
                                 histocl_axis* const* axes, const histocl_call_options* options,
                                 histocl_result** result) {
  return create(result, [&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    hc::histogram_result counted =
        hc::histogram(value_of(runtime, "runtime"), data, to_axes(axis_count, axes),
                      non_null(queue, "queue"), to_call_options(options));
    return histocl_result{std::move(counted), hc::detail::state_of(data).weighting.statistics};
  });
}

void histocl_result_release(histocl_result* result) { delete result; }

histocl_status histocl_result_describe(const histocl_result* result, histocl_result_info* info) {
  return guarded([&] {
    const hc::histogram_result& value = value_of(result, "result");
    write_info(info, {.struct_size = 0,
                      .cells = value.counts.size(),
                      .samples = value.samples,
                      .dropped = value.dropped,
                      .counts = value.counts.data(),
                      .rank = value.shape.size(),
                      .shape = value.shape.data(),
                      .channels = value.channels(),
                      .channel_offsets = value.channel_offsets.data(),
                      .offsets = value.offsets.empty() ? nullptr : value.offsets.data()});
  });
}

histocl_status histocl_result_statistic(const histocl_result* result, size_t column,
                                        histocl_statistic statistic, size_t capacity,
                                        histocl_number* values) {
  return guarded([&] {
    const std::vector<hc::weight_result>& weights = value_of(result, "result").weights;
    const hc::statistic kind =
        kept_statistic(statistic, column, weights.size(), result->statistics);
    const std::vector<hc::number>& numbers = weights[column][kind];
    std::ranges::transform(numbers, room_for(numbers.size(), values, capacity, "values").begin(),
                           from_number);
  });
}
