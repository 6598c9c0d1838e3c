#pragma once

// One-call functions leave their plan and its outputs with the runtime, so that a repeated call
// generates no source and allocates nothing.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>

#include <histocl/call_options.hpp>
#include <histocl/detail/plan_cache.hpp>
#include <histocl/detail/plan_state.hpp>
#include <histocl/plan.hpp>

namespace histocl::detail {

/// Small inputs of nearby sizes share a plan.
constexpr std::size_t rounded_items(std::size_t items) {
  return items <= 1 << 20 ? std::bit_ceil(std::max<std::size_t>(items, 1024)) : items;
}

/// Such a plan of a grouping needs no path for far fewer items, and compiles sooner without.
inline policy for_rounded_items(policy chosen, std::size_t items) {
  const std::size_t fewest = items <= 1024 ? 0 : rounded_items(items) / 2 + 1;
  chosen.set("fill.fewest_items", static_cast<long long>(std::min<std::size_t>(fewest, 1 << 30)));
  return chosen;
}

/// For counts of up to so many items, and for their numbers.
constexpr scalar_type type_to_count(std::uint64_t items) {
  return items > (std::numeric_limits<std::uint32_t>::max)() ? scalar_type::uint64
                                                             : scalar_type::uint32;
}

/// One-call functions plan for this many bins, so that nearby bin counts share a program. Larger
/// counts step by less, as they may decide whether the counters fit in local memory.
inline std::size_t rounded_capacity(const dataset& data, const axis_list& axes) {
  const bin_layout layout(axes, data.channels(), data.dimensions());
  const std::size_t bins = layout.bins;
  const std::size_t rounded =
      bins <= 8192 ? std::bit_ceil(bins) : round_up(bins, std::bit_floor(bins) / 4);
  const std::size_t slot_count = rounded + layout.slot_count() - bins;
  return saturated_product(slot_count, state_of(data).segments()) <= result_limit / 2 ? rounded
                                                                                      : bins;
}

struct plan_request {
  /// All the plan's options but the policy and the capacity for items and segments.
  std::string name;
  const dataset& data;
  const call_options& options;
  std::size_t output_bytes = 0;
  bool may_stay = true;
  /// If not, the plan serves no other call until this one has ended.
  bool waits = true;
  /// The call may begin again after some of its kernels have run.
  bool may_repeat = true;

  /// For a function that the plan holds. One that stays must not keep the caller's buffers alive.
  plan_request& add(const fragment& function) {
    name += function.code;
    for (const argument& each : function.arguments) may_stay = may_stay && each.memory() == nullptr;
    return *this;
  }

  void add_tables_of(const axis& bins) {
    name += concat(" ", bins.kind(), " ", bins.options().outside);
    const bool has_table = has_listed_edges(bins.kind()) || bins.kind() == axis_kind::category;
    output_bytes += has_table ? 128 * bins.bins() : 0;
    if (const auto& function = state_of(bins).function) add(state_of(*function));
  }

  /// With the outputs that grow with the bins.
  plan_request& add(const axis_list& axes) {
    const bin_layout layout(axes, data.channels(), data.dimensions());
    const dataset_state& state = state_of(data);
    // A bin has up to 16 bytes of outputs and as many for each statistic.
    std::size_t per_bin = 16 * (1 + state.weights.size() * state.weighting.statistics.size());
    for (const channel_columns& each : state.weights) {
      if (state.weighting.accumulation != accumulation::exact) break;
      per_bin += 4 * unrounded_words(state.source_of(each).type, state.weighting);
    }
    output_bytes += std::min<std::uint64_t>(
        saturated_product(layout.slot_count() * per_bin, state.segments()), result_limit);
    name += concat(" ", layout.slot_count(), " ", layout.bins);
    for (const axis& each : layout.given) add_tables_of(each);
    return *this;
  }
};

template <class Plan>
struct with_output : Plan {
  using Plan::Plan;
  decltype(std::declval<Plan>().make_output()) output = this->make_output();
};

/// For a plan that writes to the caller's view.
template <class Plan>
struct with_status : Plan {
  using Plan::Plan;
  view status = this->state_->make_status();
};

/// Throws for any other fault.
inline bool ran_out_of_room(const view& word, cl_command_queue queue, const wait_list& after) {
  const std::uint32_t faults = download<std::uint32_t>(word, queue, after).front();
  if (faults != 0 && faults != status::container_full) check_status(word, queue);
  return faults != 0;
}

template <class Step>
bool is_accepted(const Step& step) {
  try {
    step();
    return true;
  } catch (const argument_error&) {
    return false;
  }
}

/// Calls `run` with a plan from an earlier call, or else with one from `make`. `adapt` rebinds the
/// first kind, or throws `argument_error` if it can't. If the driver refuses a launch, the call
/// begins again with a new plan.
template <class Make, class Adapt, class Run, class Plan = std::invoke_result_t<Make>>
void with_kept_plan(const runtime& owner, const plan_request& request, const Make& make,
                    const Adapt& adapt, const Run& run) {
  const dataset_state& data = state_of(request.data);
  std::string key =
      concat(typeid(Plan).name(), request.name, " ", rounded_items(request.data.size()), " ",
             data.segments(), " ", data.items.sources.front().type, " ", request.options.policy);
  plan_cache& cache = *state_of(owner).plans;
  auto plan = std::static_pointer_cast<Plan>(cache.take(key, [&](const void* kept) {
    plan_state& state = *state_of<plan_base>(*static_cast<const Plan*>(kept));
    return is_accepted([&] { require_same_shape(state.shape, data); }) && state.chain.has_ended();
  }));
  if (!plan || !is_accepted([&] { adapt(*plan); })) plan = std::make_shared<Plan>(make());
  for (bool is_done = false; !is_done;) {
    try {
      run(*plan);
      is_done = true;
    } catch (const launch_refused&) {
      if (!request.may_repeat) throw;
      state_of<plan_base>(*plan)->chain.fence();
      plan = std::make_shared<Plan>(make());
    }
  }
  if (!request.may_stay) return;
  // The chain holds the caller's queue.
  if (request.waits) state_of<plan_base>(*plan)->chain = {};
  const std::size_t bytes = plan->scratch_bytes() + request.output_bytes;
  cache.put({std::move(key), std::move(plan), bytes});
}

}  // namespace histocl::detail
