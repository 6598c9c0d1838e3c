#pragma once

#include <algorithm>
#include <cstdint>

#include <histocl/detail/stages/count.hpp>

namespace histocl::detail {

/// Whether the bins are runs of the samples, whose ends a search can find.
inline bool can_search(const dataset_state& data, const axis& bins) {
  return data.is_sorted && data.channels == 1 && data.dimensions() == 1 && !data.has_conditions() &&
         !data.has_boxes() && data.weights.empty() && traits_of(bins.kind()).has_edges &&
         bins.options().outside != outside::wrap;
}

/// The axis that a search's kernel has: under `flow`, slots rise with the samples.
inline axis as_searched(const axis& bins) {
  axis_state state = state_of(bins);
  state.options.outside = outside::flow;
  return access::make<axis>(std::move(state));
}

/// Counts sorted samples in O(bins * log n).
class search_stage {
 public:
  /// The plan's axis is `as_searched(bins)`.
  search_stage(const planning& plan, const axis& bins, scalar_type count_type) : check_(plan) {
    program_builder builder = check_.start_program(plan);
    builder.set("FLOWS", bins.options().outside == outside::flow);
    builder.set("CLAMPS", bins.options().outside == outside::clamp);
    builder.set("HAS_NAN", !is_integer(plan.data.items.sources.front().type));
    add_counts(builder, count_type);

    const device_limits& limits = plan.policy.limits();
    const program built(plan.owner, std::move(builder), "search.cl",
                        (std::min)(std::bit_floor(limits.max_work_group_size), 64U));
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    search_ = built.make_kernel("search");
  }

  void enqueue(const running_call& call, const count_request& request) {
    call.clear(clear_, {}, check_.enqueue(call, !request.accumulates));
    const std::size_t groups =
        divide_up(request.segments * request.slot_count, search_.work_group_size());
    call.launch(search_, std::clamp<std::size_t>(groups, 1, 1 << 16), check_.verdicts(call),
                static_cast<std::uint32_t>(request.segments),
                static_cast<std::uint32_t>(request.slot_count), std::uint32_t{request.accumulates},
                request.counts, request.offsets);
  }

 private:
  offsets_check check_;
  kernel clear_, search_;
};

}  // namespace histocl::detail
