#include "handles.hpp"

namespace {

hc::count_if_plan& count_if_plan_of(histocl_plan* plan) {
  return plan_from<hc::count_if_plan>("histocl_plan_count_if", plan);
}

hc::count_if_output to_count_if_output(const histocl_count_if_output* output) {
  const histocl_count_if_output given = read_struct(output, "output");
  return {.count = to_view(given.count, "count"), .status = to_view(given.status, "status")};
}

}  // namespace

histocl_status histocl_plan_count_if(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     const histocl_expression* predicate,
                                     const histocl_count_if_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_count_if_options given = read_options(options);
    return hc::plan_count_if(value_of(runtime, "runtime"), value_of(dataset, "dataset"),
                             to_function(predicate, "predicate"),
                             {.max_items = given.max_items,
                              .policy = to_policy(given.policy),
                              .scratch = to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_plan_rebind_predicate(histocl_plan* plan,
                                             const histocl_expression* predicate) {
  return guarded([&] { count_if_plan_of(plan).rebind(to_function(predicate, "predicate")); });
}

histocl_status histocl_enqueue_count_if(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_count_if_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(
        count_if_plan_of(plan).enqueue(non_null(queue, "queue"), value_of(dataset, "dataset"),
                                       to_count_if_output(output), to_wait_list(wait_count, waits)),
        event);
  });
}

histocl_status histocl_accumulate_count_if(histocl_plan* plan, cl_command_queue queue,
                                           const histocl_dataset* dataset,
                                           const histocl_count_if_output* output,
                                           cl_uint wait_count, const cl_event* waits,
                                           cl_event* event) {
  return guarded([&] {
    hand_over(count_if_plan_of(plan).accumulate(
                  non_null(queue, "queue"), value_of(dataset, "dataset"),
                  to_count_if_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_count_if(const histocl_runtime* runtime, cl_command_queue queue,
                                const histocl_dataset* dataset, const histocl_expression* predicate,
                                const histocl_call_options* options, uint64_t* count) {
  return guarded([&] {
    non_null(count, "count");
    *count = hc::count_if(value_of(runtime, "runtime"), value_of(dataset, "dataset"),
                          to_function(predicate, "predicate"), non_null(queue, "queue"),
                          to_call_options(options));
  });
}

histocl_status histocl_count_if_on_devices(size_t device_count, const histocl_device_queue* devices,
                                           const histocl_dataset* dataset,
                                           const histocl_expression* predicate,
                                           const histocl_call_options* options, uint64_t* count) {
  return guarded([&] {
    non_null(count, "count");
    *count = hc::count_if(to_devices(device_count, devices), value_of(dataset, "dataset"),
                          to_function(predicate, "predicate"), to_call_options(options));
  });
}
