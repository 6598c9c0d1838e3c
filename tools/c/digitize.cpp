#include "handles.hpp"

namespace {

hc::digitize_plan& digitize_plan_of(histocl_plan* plan) {
  return plan_from<hc::digitize_plan>("histocl_plan_digitize", plan);
}

hc::digitize_output to_digitize_output(const histocl_digitize_output* output) {
  const histocl_digitize_output given = read_struct(output, "output");
  return {.bins = to_view(given.bins, "bins"), .status = to_view(given.status, "status")};
}

}  // namespace

histocl_status histocl_plan_digitize(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     size_t axis_count, histocl_axis* const* axes,
                                     const histocl_digitize_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_digitize_options given = read_options(options);
    return hc::plan_digitize(value_of(runtime, "runtime"), value_of(dataset, "dataset"),
                             to_axes(axis_count, axes),
                             {.max_items = given.max_items,
                              .max_bins = given.max_bins,
                              .policy = to_policy(given.policy),
                              .scratch = to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_enqueue_digitize(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_digitize_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(
        digitize_plan_of(plan).enqueue(non_null(queue, "queue"), value_of(dataset, "dataset"),
                                       to_digitize_output(output), to_wait_list(wait_count, waits)),
        event);
  });
}

histocl_status histocl_digitize(const histocl_runtime* runtime, cl_command_queue queue,
                                const histocl_dataset* dataset, size_t axis_count,
                                histocl_axis* const* axes, const histocl_call_options* options,
                                size_t capacity, int32_t* bins) {
  return guarded([&] {
    write_array(
        hc::digitize(value_of(runtime, "runtime"), value_of(dataset, "dataset"),
                     to_axes(axis_count, axes), non_null(queue, "queue"), to_call_options(options)),
        bins, capacity, "bins");
  });
}
