#include "handles.hpp"

namespace {

hc::gather_plan& gather_plan_of(histocl_plan* plan) {
  return plan_from<hc::gather_plan>("histocl_plan_gather or histocl_plan_record_gather", plan);
}

hc::reduce_plan& reduce_plan_of(histocl_plan* plan) {
  return plan_from<hc::reduce_plan>("histocl_plan_reduce", plan);
}

hc::bin_lists to_bin_lists(const histocl_bin_lists* lists) {
  const histocl_bin_lists given = read_struct(lists, "lists");
  hc::bin_lists result(to_view(given.offsets, "offsets"), to_view(given.items, "items"));
  const hc::view coefficients = to_view(given.coefficients, "coefficients");
  if (given.coefficients.type != HISTOCL_DEFAULT_TYPE) result.coefficients = coefficients;
  return result;
}

hc::list_output to_list_output(const histocl_list_output* output) {
  const histocl_list_output given = read_struct(output, "output");
  return {.values = to_view(given.values, "the output's values"),
          .status = to_view(given.status, "status")};
}

hc::list_options to_list_options(const histocl_gather_options* options) {
  const histocl_gather_options given = read_options(options);
  return {given.max_items, given.max_bins, to_policy(given.policy),
          to_scratch_owner(given.caller_owns_scratch)};
}

hc::reduce_rule to_reduce_rule(const histocl_reduce_rule* rule) {
  const histocl_reduce_rule given = read_options(rule, "rule");
  if (given.kind > HISTOCL_REDUCE_FUNCTION) {
    throw hc::argument_error(
        concat("rule: kind (", given.kind,
               ") must be from HISTOCL_REDUCE_SUM to HISTOCL_REDUCE_FUNCTION"));
  }
  if (given.kind == HISTOCL_REDUCE_FUNCTION) {
    return hc::reduction(to_number(*non_null(given.identity, "identity"), "identity"),
                         code_of(given.function, "function"));
  }
  if (given.function != nullptr || given.identity != nullptr) {
    throw hc::argument_error("rule: function and identity need the kind HISTOCL_REDUCE_FUNCTION");
  }
  return choose(given.kind, {hc::sums(), hc::minima(), hc::maxima()}, "kind");
}

}  // namespace

histocl_status histocl_plan_gather(const histocl_runtime* runtime, const histocl_columns* values,
                                   const histocl_bin_lists* lists,
                                   const histocl_gather_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    return hc::plan_gather(value_of(runtime, "runtime"), only_input_of(values, "values"),
                           to_bin_lists(lists), to_list_options(options));
  });
}

histocl_status histocl_enqueue_gather(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_columns* values, const histocl_bin_lists* lists,
                                      const histocl_list_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(gather_plan_of(plan).enqueue(non_null(queue, "queue"),
                                           only_input_of(values, "values"), to_bin_lists(lists),
                                           to_list_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_plan_record_gather(const histocl_runtime* runtime, histocl_records values,
                                          const histocl_bin_lists* lists,
                                          const histocl_gather_options* options,
                                          histocl_plan** plan) {
  return create(plan, [&] {
    return hc::plan_gather(value_of(runtime, "runtime"), to_records(1, &values, "values").front(),
                           to_bin_lists(lists), to_list_options(options));
  });
}

histocl_status histocl_enqueue_record_gather(histocl_plan* plan, cl_command_queue queue,
                                             histocl_records values, const histocl_bin_lists* lists,
                                             const histocl_list_output* output, cl_uint wait_count,
                                             const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(gather_plan_of(plan).enqueue(
                  non_null(queue, "queue"), to_records(1, &values, "values").front(),
                  to_bin_lists(lists), to_list_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_plan_reduce(const histocl_runtime* runtime, const histocl_columns* values,
                                   const histocl_bin_lists* lists, const histocl_reduce_rule* rule,
                                   const histocl_reduce_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_reduce_options given = read_options(options);
    hc::reduce_options planned{.max_items = given.max_items,
                               .max_bins = given.max_bins,
                               .policy = to_policy(given.policy),
                               .scratch = to_scratch_owner(given.caller_owns_scratch)};
    if (given.output_type != HISTOCL_DEFAULT_TYPE) {
      planned.output_type = to_type(given.output_type, "output_type");
    }
    return hc::plan_reduce(value_of(runtime, "runtime"), only_input_of(values, "values"),
                           to_bin_lists(lists), to_reduce_rule(rule), planned);
  });
}

histocl_status histocl_plan_rebind_reduce_rule(histocl_plan* plan,
                                               const histocl_reduce_rule* rule) {
  return guarded([&] { reduce_plan_of(plan).rebind(to_reduce_rule(rule)); });
}

histocl_status histocl_enqueue_reduce(histocl_plan* plan, cl_command_queue queue,
                                      const histocl_columns* values, const histocl_bin_lists* lists,
                                      const histocl_list_output* output, cl_uint wait_count,
                                      const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(reduce_plan_of(plan).enqueue(non_null(queue, "queue"),
                                           only_input_of(values, "values"), to_bin_lists(lists),
                                           to_list_output(output), to_wait_list(wait_count, waits)),
              event);
  });
}

histocl_status histocl_warm_up_lists(histocl_plan* plan, cl_command_queue queue,
                                     const histocl_columns* values, const histocl_bin_lists* lists,
                                     cl_uint wait_count, const cl_event* waits) {
  return guarded([&] {
    const auto warm = [&](auto& own) {
      hc::warm_up(own, non_null(queue, "queue"), only_input_of(values, "values"),
                  to_bin_lists(lists), to_wait_list(wait_count, waits));
    };
    if (auto* const gather = std::get_if<hc::gather_plan>(&value_of(plan, "plan")))
      return warm(*gather);
    warm(plan_from<hc::reduce_plan>("histocl_plan_gather or histocl_plan_reduce", plan));
  });
}

histocl_status histocl_warm_up_record_gather(histocl_plan* plan, cl_command_queue queue,
                                             histocl_records values, const histocl_bin_lists* lists,
                                             cl_uint wait_count, const cl_event* waits) {
  return guarded([&] {
    hc::warm_up(gather_plan_of(plan), non_null(queue, "queue"),
                to_records(1, &values, "values").front(), to_bin_lists(lists),
                to_wait_list(wait_count, waits));
  });
}
