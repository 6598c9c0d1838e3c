#include "handles.hpp"

namespace {

hc::container_plan& container_plan_of(histocl_plan* plan) {
  return plan_from<hc::container_plan>("histocl_plan_container", plan);
}

}  // namespace

histocl_status histocl_plan_container(const histocl_runtime* runtime, size_t keys, size_t capacity,
                                      const histocl_container_options* options,
                                      histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_container_options given = read_options(options);
    return hc::plan_container(
        value_of(runtime, "runtime"),
        {.keys = keys,
         .capacity = capacity,
         .item_type = to_type(given.item_type, "item_type", hc::scalar_type::uint32),
         .offset_type = to_type(given.offset_type, "offset_type", hc::scalar_type::uint32),
         .is_bulk = to_bool(given.is_bulk, "is_bulk"),
         .policy = to_policy(given.policy),
         .scratch = to_scratch_owner(given.caller_owns_scratch)});
  });
}

histocl_status histocl_enqueue_zero(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_container* container, cl_uint wait_count,
                                    const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(container_plan_of(plan).zero(non_null(queue, "queue"), to_container(container),
                                           to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_enqueue_finalize(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_container* container, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(container_plan_of(plan).finalize(non_null(queue, "queue"), to_container(container),
                                               to_wait_list(wait_count, waits)),
              event);
  });
}
