#include "handles.hpp"

namespace {

hc::quantile_plan& quantile_plan_of(histocl_plan* plan) {
  return plan_from<hc::quantile_plan>("histocl_plan_quantiles", plan);
}

hc::quantile_list to_quantile_list(const histocl_quantile_list* wanted) {
  const histocl_quantile_list given = read_struct(wanted, "wanted");
  if ((given.shares == nullptr) == (given.ranks == nullptr))
    throw hc::argument_error("wanted: give either shares or ranks");
  if (given.shares != nullptr) return hc::at_shares({given.shares, given.shares + given.count});
  return hc::at_ranks({given.ranks, given.ranks + given.count});
}

hc::quantile_output to_quantile_output(const histocl_quantile_output* output) {
  const histocl_quantile_output given = read_struct(output, "output");
  return {to_view(given.lower, "lower"), to_view(given.upper, "upper"),
          to_view(given.counts, "counts"), to_view(given.values, "values"),
          to_view(given.status, "status")};
}

}  // namespace

histocl_status histocl_plan_quantiles(const histocl_runtime* runtime,
                                      const histocl_dataset* dataset,
                                      const histocl_quantile_list* wanted,
                                      const histocl_quantile_options* options,
                                      histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_quantile_options given = read_options(options);
    hc::quantile_options planned{given.max_items,
                                 given.max_segments,
                                 {},
                                 to_policy(given.policy),
                                 to_scratch_owner(given.caller_owns_scratch)};
    if (given.value_type != HISTOCL_DEFAULT_TYPE)
      planned.value_type = to_type(given.value_type, "value_type");
    return hc::plan_quantiles(value_of(runtime, "runtime"), value_of(dataset, "dataset"),
                              to_quantile_list(wanted), planned);
  });
}

histocl_status histocl_plan_rebind_quantiles(histocl_plan* plan,
                                             const histocl_quantile_list* wanted) {
  return guarded([&] { quantile_plan_of(plan).rebind(to_quantile_list(wanted)); });
}

histocl_status histocl_enqueue_quantiles(histocl_plan* plan, cl_command_queue queue,
                                         const histocl_dataset* dataset,
                                         const histocl_quantile_output* output, cl_uint wait_count,
                                         const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(
        quantile_plan_of(plan).enqueue(non_null(queue, "queue"), value_of(dataset, "dataset"),
                                       to_quantile_output(output), to_wait_list(wait_count, waits)),
        event);
  });
}

histocl_status histocl_find_quantiles(const histocl_runtime* runtime, cl_command_queue queue,
                                      const histocl_dataset* dataset,
                                      const histocl_quantile_list* wanted,
                                      const histocl_call_options* options, size_t capacity,
                                      double* values) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    const hc::quantile_list list = to_quantile_list(wanted);
    const std::span target =
        room_for(hc::detail::segments_of(data) * list.size(), values, capacity, "values");
    const hc::quantile_result found =
        hc::find_quantiles(value_of(runtime, "runtime"), data, list, non_null(queue, "queue"),
                           to_call_options(options));
    std::ranges::copy(found.values, target.begin());
  });
}

histocl_status histocl_find_quantile_samples(const histocl_runtime* runtime, cl_command_queue queue,
                                             const histocl_dataset* dataset,
                                             const histocl_quantile_list* wanted,
                                             const histocl_call_options* options, size_t capacity,
                                             histocl_number* lower, histocl_number* upper) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    const hc::quantile_list list = to_quantile_list(wanted);
    const std::size_t size = hc::detail::segments_of(data) * list.size();
    const std::span below = room_for(size, lower, capacity, "lower");
    const std::span above = room_for(size, upper, capacity, "upper");
    const hc::quantile_result found =
        hc::find_quantiles(value_of(runtime, "runtime"), data, list, non_null(queue, "queue"),
                           to_call_options(options));
    std::ranges::transform(found.lower, below.begin(), from_number);
    std::ranges::transform(found.upper, above.begin(), from_number);
  });
}

histocl_status histocl_axis_equal_frequency(const histocl_runtime* runtime, cl_command_queue queue,
                                            const histocl_dataset* dataset, size_t bins,
                                            const histocl_call_options* options,
                                            histocl_axis** axis) {
  return create(axis, [&] {
    return hc::equal_frequency(value_of(runtime, "runtime"), value_of(dataset, "dataset"), bins,
                               non_null(queue, "queue"), to_call_options(options));
  });
}
