#include "handles.hpp"

struct histocl_sparse_result {
  histocl_sparse_result(hc::sparse_result found, const hc::dataset& data)
      : value(std::move(found)),
        statistics(hc::detail::state_of(data).weighting.statistics),
        keys(value.keys.size()) {
    std::ranges::transform(std::exchange(value.keys, {}), keys.begin(), from_number);
  }

  hc::sparse_result value;
  std::vector<hc::statistic> statistics;
  /// In place of the value's.
  std::vector<histocl_number> keys;
};

histocl_status histocl_plan_sparse(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                   size_t axis_count, histocl_axis* const* axes,
                                   const histocl_sparse_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_sparse_options given = read_options(options);
    return hc::plan_sparse(
        value_of(runtime, "runtime"), value_of(dataset, "dataset"), to_axes(axis_count, axes),
        {given.max_items, given.max_segments, given.max_keys, to_bool(given.with_bins, "with_bins"),
         to_policy(given.policy), to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_enqueue_sparse(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_dataset* dataset,
                                      const histocl_sparse_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event) {
  return guarded([&] {
    const histocl_sparse_output given = read_struct(output, "output");
    const hc::sparse_output views{to_view(given.keys, "keys"), to_view(given.counts, "counts"),
                                  to_view(given.offsets, "offsets"),
                                  to_view(given.status, "status"), to_view(given.bins, "bins")};
    hand_over(plan_from<hc::sparse_plan>("histocl_plan_sparse", plan)
                  .enqueue(non_null(queue, "queue"), value_of(dataset, "dataset"), views,
                           to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_sparse_histogram(const histocl_runtime* runtime, cl_command_queue queue,
                                        const histocl_dataset* dataset, size_t axis_count,
                                        histocl_axis* const* axes,
                                        const histocl_call_options* options,
                                        histocl_sparse_result** result) {
  return create(result, [&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    return histocl_sparse_result(
        hc::sparse_histogram(value_of(runtime, "runtime"), data, to_axes(axis_count, axes),
                             non_null(queue, "queue"), to_call_options(options)),
        data);
  });
}

histocl_status histocl_sparse_group(const histocl_runtime* runtime, cl_command_queue queue,
                                    const histocl_dataset* dataset, size_t axis_count,
                                    histocl_axis* const* axes, const histocl_call_options* options,
                                    histocl_sparse_result** result) {
  return create(result, [&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    return histocl_sparse_result(
        hc::sparse_group(value_of(runtime, "runtime"), data, to_axes(axis_count, axes),
                         non_null(queue, "queue"), to_call_options(options)),
        data);
  });
}

void histocl_sparse_result_release(histocl_sparse_result* result) { delete result; }

histocl_status histocl_sparse_result_describe(const histocl_sparse_result* result,
                                              histocl_sparse_result_info* info) {
  return guarded([&] {
    const hc::sparse_result& value = value_of(result, "result");
    write_info(info, {.struct_size = 0,
                      .key_count = result->keys.size(),
                      .keys = result->keys.data(),
                      .counts = value.counts.data(),
                      .segments = value.offsets.size() - 1,
                      .offsets = value.offsets.data(),
                      .item_count = value.items.size(),
                      .items = value.items.data()});
  });
}

histocl_status histocl_sparse_result_statistic(const histocl_sparse_result* result, size_t column,
                                               histocl_statistic statistic, size_t capacity,
                                               histocl_number* values) {
  return guarded([&] {
    const hc::sparse_result& value = value_of(result, "result");
    write_statistic(value.weights, result->statistics, column, statistic, capacity, values);
  });
}
