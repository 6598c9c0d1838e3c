#pragma once

#include <cstdint>
#include <string>

#include <histocl/stages/stage.hpp>

namespace histocl::detail {

/// A scan's operator and start, ready for the device.
struct scan_operator {
  scalar_type type;
  /// Of `a` and `b`; a sum if the code is empty.
  fragment function = {};
  /// The value "initial" for an exclusive scan, and nothing for an inclusive one.
  argument_list start = {};

  bindings bind(const dataset& values) const {
    return bind_items(state_of(values)).add("function", function.arguments).add("scan", start);
  }
};

/// Reduces each chunk of the input, then scans each from the total of those before it. No group
/// waits for another.
class scan_stage {
 public:
  scan_stage(const planning& plan, const dataset& values, const scan_operator& op)
      : launch_(choose_scan(plan.policy, static_cast<std::uint32_t>(size_of(op.type)))),
        totals_(plan.scratch.reserve(op.type, launch_.groups_for(plan.max_items) - 1)) {
    const bool is_sum = op.function.code.empty();
    // Unsigned sums wrap where signed ones would be undefined, and have the same bits.
    const std::string type = concat(is_sum && is_integer(op.type) && is_signed(op.type) ? "u" : "",
                                    opencl_name(op.type));
    program_builder builder(plan.policy.limits(), op.bind(values));
    add_items(builder, state_of(values));
    builder.define_type("scan_t", type);
    builder.define("IS_SUM", is_sum);
    builder.define("IS_EXCLUSIVE", !op.start.empty());
    builder.define("ITEMS_PER_WORK_ITEM", launch_.items_per_work_item);
    builder.add_function(type, "combine", {{type, "a"}, {type, "b"}}, "function",
                         is_sum ? fragment{"a + b"} : op.function);
    builder.include("clear.cl");
    builder.include("scan/carry.cl");
    if (!launch_.per_core) builder.include("scan/across_work_group.cl");
    builder.include(launch_.per_core ? "scan/per_core.cl" : "scan/work_group.cl");

    const program built(plan.owner, builder, launch_.work_group_size);
    clear_ = built.make_kernel("clear");
    reduce_ = built.make_kernel("reduce_chunks");
    scan_ = built.make_kernel("scan_chunks");
  }

  void clear_status(const running_call& call) { call.clear(clear_, {}); }

  void enqueue(const running_call& call, const dataset& values, const scan_operator& op,
               const view& output) {
    const bindings bound = op.bind(values);
    const std::uint32_t chunks = launch_.groups_for(values.size());
    const view totals = totals_.in(call.scratch, chunks - 1);
    if (chunks > 1) call.launch(reduce_, chunks - 1, bound, totals);
    call.launch(scan_, chunks, bound, totals, output);
  }

 private:
  launch_settings launch_;
  scratch_block totals_;
  kernel clear_, reduce_, scan_;
};

}  // namespace histocl::detail
