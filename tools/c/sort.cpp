#include "handles.hpp"

histocl_status histocl_plan_sort(const histocl_runtime* runtime, const histocl_dataset* keys,
                                 const histocl_sort_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_sort_options given = read_options(options);
    return hc::plan_sort(
        value_of(runtime, "runtime"), value_of(keys, "keys"),
        {given.max_items, given.max_segments,
         choose(given.descends, {hc::direction::ascending, hc::direction::descending}, "descends"),
         to_policy(given.policy), to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_enqueue_sort(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_dataset* keys, const histocl_sort_output* output,
                                    cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return guarded([&] {
    const histocl_sort_output given = read_struct(output, "output");
    hand_over(plan_from<hc::sort_plan>("histocl_plan_sort", plan)
                  .enqueue(non_null(queue, "queue"), value_of(keys, "keys"),
                           {to_view(given.values, "values"), to_view(given.status, "status")},
                           to_wait_list(wait_count, waits)),
              event);
  });
}
