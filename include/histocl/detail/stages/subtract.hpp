#pragma once

#include <cstddef>
#include <cstdint>

#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// One array of each histogram: its counts, or some sums of 64 bits.
struct subtract_request {
  const view &whole, &part, &rest, &parents;
  std::size_t whole_segments, segments, slot_count;
  bool is_of_counts;
};

class subtract_stage {
 public:
  subtract_stage(const planning& plan, scalar_type count_type) {
    const device_limits& limits = plan.policy.limits();
    program_builder builder(limits, {});
    builder.set("count_t", opencl_name(count_type));
    const program built(
        plan.owner, std::move(builder), "subtract.cl",
        limits.is_cpu ? 1 : std::bit_floor((std::min)(limits.max_work_group_size, 256U)));
    clear_ = built.make_kernel("clear");
    counts_ = built.make_kernel("subtract_counts");
    sums_ = built.make_kernel("subtract_sums");
  }

  void reset_status(const running_call& call) { call.clear(clear_, {}); }

  void enqueue(const running_call& call, const subtract_request& request) {
    kernel& subtracting = request.is_of_counts ? counts_ : sums_;
    const std::size_t cells = request.segments * request.slot_count;
    call.chain.launch(subtracting, call.groups_to_write(subtracting, cells), call.status,
                      request.whole, request.part, request.rest, request.parents,
                      std::uint64_t{request.whole_segments}, static_cast<std::uint32_t>(cells),
                      static_cast<std::uint32_t>(request.slot_count));
  }

 private:
  kernel clear_, counts_, sums_;
};

}  // namespace histocl::detail
