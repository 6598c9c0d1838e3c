#include "handles.hpp"

namespace {

hc::scan_plan& scan_plan_of(histocl_plan* plan) {
  return plan_from<hc::scan_plan>("histocl_plan_scan", plan);
}

hc::scan_rule to_scan_rule(const histocl_scan_rule* rule) {
  const histocl_scan_rule given = read_options(rule, "rule");
  const bool is_sum = given.function == nullptr;
  if (!to_bool(given.is_exclusive, "is_exclusive")) {
    if (given.initial != nullptr) throw hc::argument_error("rule: initial needs is_exclusive");
    return is_sum ? hc::inclusive() : hc::inclusive(code_of(given.function, "function"));
  }
  const hc::number initial = given.initial == nullptr ? 0 : to_number(*given.initial, "initial");
  return is_sum ? hc::exclusive(initial)
                : hc::exclusive(initial, code_of(given.function, "function"));
}

hc::scan_options to_scan_options(const histocl_scan_options* options) {
  const histocl_scan_options given = read_options(options);
  hc::scan_options planned{.max_items = given.max_items,
                           .policy = to_policy(given.policy),
                           .scratch = to_scratch_owner(given.caller_owns_scratch),
                           .max_segments = given.max_segments};
  if (given.output_type != HISTOCL_DEFAULT_TYPE) {
    planned.output_type = to_type(given.output_type, "output_type");
  }
  return planned;
}

hc::scan_output to_scan_output(const histocl_scan_output* output) {
  const histocl_scan_output given = read_struct(output, "output");
  return {.values = to_view(given.values, "values"), .status = to_view(given.status, "status")};
}

}  // namespace

histocl_status histocl_plan_scan(const histocl_runtime* runtime, const histocl_columns* values,
                                 const histocl_scan_rule* rule, const histocl_scan_options* options,
                                 histocl_plan** plan) {
  return create(plan, [&] {
    return hc::plan_scan(value_of(runtime, "runtime"), only_input_of(values, "values"),
                         to_scan_rule(rule), to_scan_options(options));
  });
}

histocl_status histocl_plan_rebind_scan_rule(histocl_plan* plan, const histocl_scan_rule* rule) {
  return guarded([&] { scan_plan_of(plan).rebind(to_scan_rule(rule)); });
}

histocl_status histocl_enqueue_scan(histocl_plan* plan, cl_command_queue queue,
                                    const histocl_columns* values,
                                    const histocl_scan_output* output, cl_uint wait_count,
                                    const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(scan_plan_of(plan).enqueue(non_null(queue, "queue"), only_input_of(values, "values"),
                                         to_scan_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_plan_segment_scan(const histocl_runtime* runtime,
                                         const histocl_dataset* values,
                                         const histocl_scan_rule* rule,
                                         const histocl_scan_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    return hc::plan_scan(value_of(runtime, "runtime"), value_of(values, "values"),
                         to_scan_rule(rule), to_scan_options(options));
  });
}

histocl_status histocl_enqueue_segment_scan(histocl_plan* plan, cl_command_queue queue,
                                            const histocl_dataset* values,
                                            const histocl_scan_output* output, cl_uint wait_count,
                                            const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(scan_plan_of(plan).enqueue(non_null(queue, "queue"), value_of(values, "values"),
                                         to_scan_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}
