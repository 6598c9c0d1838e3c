#include <histocl/detail/one_call.hpp>

#include "handles.hpp"

namespace {

hc::histogram_plan& histogram_plan_of(histocl_plan* plan) {
  return plan_from<hc::histogram_plan>("histocl_plan_histogram", plan);
}

hc::histogram_output to_histogram_output(const histocl_histogram_output* output,
                                         const hc::detail::dataset_state& state,
                                         std::string_view name = "output") {
  const histocl_histogram_output given = read_struct(output, name);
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
  for (const histocl_view& each : array_of(given.unrounded, given.unrounded_count, "unrounded"))
    result.unrounded.push_back(to_view(each, "unrounded"));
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
         .scratch = to_scratch_owner(given.caller_owns_scratch),
         .subtracts = to_bool(given.subtracts, "subtracts")});
  });
}

histocl_status histocl_enqueue_histogram(histocl_plan* plan, cl_command_queue queue,
                                         const histocl_dataset* dataset,
                                         const histocl_histogram_output* output, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    hand_over(
        histogram_plan_of(plan).enqueue(non_null(queue, "queue"), data,
                                        to_histogram_output(output, hc::detail::state_of(data)),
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
    hand_over(
        histogram_plan_of(plan).accumulate(non_null(queue, "queue"), data,
                                           to_histogram_output(output, hc::detail::state_of(data)),
                                           to_wait_list(wait_count, waits)),
        event);
  });
}

histocl_status histocl_subtract_histogram(histocl_plan* plan, cl_command_queue queue,
                                          const histocl_histogram_difference* difference,
                                          const histocl_histogram_output* rest, cl_uint wait_count,
                                          const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hc::histogram_plan& own = histogram_plan_of(plan);
    const hc::detail::dataset_state& shape =
        hc::detail::state_of<hc::detail::plan_base>(own)->shape;
    const histocl_histogram_difference given = read_struct(difference, "difference");
    hand_over(
        own.subtract(non_null(queue, "queue"),
                     {to_histogram_output(given.whole, shape, "whole"),
                      to_histogram_output(given.part, shape, "part"), given.segments,
                      to_view(given.parents, "parents")},
                     to_histogram_output(rest, shape, "rest"), to_wait_list(wait_count, waits)),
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

histocl_status histocl_histogram_on_devices(size_t device_count,
                                            const histocl_device_queue* devices,
                                            const histocl_dataset* dataset, size_t axis_count,
                                            histocl_axis* const* axes,
                                            const histocl_call_options* options,
                                            histocl_result** result) {
  return create(result, [&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    hc::histogram_result counted =
        hc::histogram(to_devices(device_count, devices), data, to_axes(axis_count, axes),
                      to_call_options(options));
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
    const hc::histogram_result& value = value_of(result, "result");
    write_statistic(value.weights, result->statistics, column, statistic, capacity, values);
  });
}

histocl_status histocl_result_unrounded(const histocl_result* result, size_t column,
                                        const uint32_t** words, size_t* count) {
  return guarded([&] {
    const hc::histogram_result& value = value_of(result, "result");
    require_column(column, value.weights.size());
    *non_null(words, "words") = value.unrounded.empty() ? nullptr : value.unrounded[column].data();
    *non_null(count, "count") = value.unrounded.empty() ? 0 : value.unrounded[column].size();
  });
}

histocl_status histocl_result_merge(const histocl_result* first, const histocl_result* second,
                                    histocl_result** merged) {
  return create(merged, [&] {
    return histocl_result{hc::merge(value_of(first, "first"), value_of(second, "second")),
                          first->statistics};
  });
}
