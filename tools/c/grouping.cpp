#include "handles.hpp"

namespace {

hc::grouping_plan& grouping_plan_of(histocl_plan* plan) {
  return plan_from<hc::grouping_plan>("histocl_plan_grouping", plan);
}

hc::groups to_grouping_output(const histocl_grouping_output* output) {
  const histocl_grouping_output given = read_struct(output, "output");
  return {.offsets = to_view(given.offsets, "offsets"),
          .items = to_view(given.items, "items"),
          .status = to_view(given.status, "status"),
          .bins = to_view(given.bins, "bins"),
          .positions = to_view(given.positions, "positions"),
          .position_bins = to_view(given.position_bins, "position_bins"),
          .moved = to_records(given.moved_count, given.moved, "moved"),
          .needed = to_view(given.needed, "needed")};
}

}  // namespace

histocl_status histocl_plan_grouping(const histocl_runtime* runtime, const histocl_dataset* dataset,
                                     size_t axis_count, histocl_axis* const* axes,
                                     const histocl_grouping_options* options, histocl_plan** plan) {
  return create(plan, [&] {
    const histocl_grouping_options given = read_options(options);
    return hc::plan_grouping(
        value_of(runtime, "runtime"), value_of(dataset, "dataset"), to_axes(axis_count, axes),
        {.max_items = given.max_items,
         .max_bins = given.max_bins,
         .max_segments = given.max_segments,
         .item_type = to_type(given.item_type, "item_type", hc::scalar_type::uint32),
         .with_bins = to_bool(given.with_bins, "with_bins"),
         .with_positions = to_bool(given.with_positions, "with_positions"),
         .with_position_bins = to_bool(given.with_position_bins, "with_position_bins"),
         .policy = to_policy(given.policy),
         .scratch = to_scratch_owner(given.caller_owns_scratch),
         .order = choose(given.order, {hc::order::stable, hc::order::any}, "order"),
         .max_entries = given.max_entries});
  });
}

histocl_status histocl_enqueue_grouping(histocl_plan* plan, cl_command_queue queue,
                                        const histocl_dataset* dataset,
                                        const histocl_grouping_output* output, cl_uint wait_count,
                                        const cl_event* waits, cl_event* event) {
  return guarded([&] {
    hand_over(
        grouping_plan_of(plan).enqueue(non_null(queue, "queue"), value_of(dataset, "dataset"),
                                       to_grouping_output(output), to_wait_list(wait_count, waits)),
        event);
  });
}
