#pragma once

#include <cstdint>
#include <string>

#include <histocl/detail/stages/offsets_check.hpp>
#include <histocl/detail/stages/scan.hpp>

namespace histocl::detail {

/// Reduces the payload over each segment's entries, in an order that the data doesn't change.
class reduce_stage {
 public:
  /// `op.start` is the "identity".
  reduce_stage(planning plan, const scan_operator& op)
      : op(op),
        launch_(choose_reduce(plan.policy, static_cast<std::uint32_t>(size_of(op.type)))),
        check_(plan),
        ends_(plan.scratch.reserve(op.type, std::size_t{2} * launch_.groups_for(plan.max_items))) {
    op.bind(plan.bound, "reduce");
    program_builder builder = check_.start_program(plan);
    const std::string type = op.computing_type();
    builder.set("total_t", type);
    builder.set("HAS_COEFFICIENTS", !plan.data.weights.empty());
    if (!launch_.per_core) builder.set("ITEMS_PER_WORK_ITEM", launch_.items_per_work_item);
    builder.set("GRANULE", launch_.tile());
    builder.add_function(type, "reduced", {{type, "a"}, {type, "b"}}, "function", op.combination());
    add_payload(builder, plan.data, op.type);
    const program built(plan.owner, std::move(builder),
                        launch_.per_core ? "reduce_per_core.cl" : "reduce.cl",
                        launch_.work_group_size);
    check_.take_kernel(built);
    reduce_ = built.make_kernel("reduce_chunks");
    join_ = built.make_kernel("join_chunks");
  }

  void enqueue(running_call call, const view& output) {
    op.bind(call.bound, "reduce");
    const std::uint32_t chunks = launch_.groups_for(call.data.items.size);
    const view ends = ends_.in(call.scratch, std::size_t{2} * chunks);
    check_.enqueue(call, true);
    call.launch(reduce_, chunks, check_.verdicts(call), chunks, ends, output);
    call.launch(join_, launch_.groups_for(call.data.segments() * launch_.items_per_work_item),
                check_.verdicts(call), chunks, ends, output);
  }

  /// Its values may change between calls.
  scan_operator op;

 private:
  launch_settings launch_;
  offsets_check check_;
  scratch_block ends_;
  kernel reduce_, join_;
};

}  // namespace histocl::detail
