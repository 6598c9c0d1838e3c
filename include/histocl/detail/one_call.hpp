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
#include <utility>

#include <histocl/call_options.hpp>
#include <histocl/plan.hpp>

namespace histocl::detail {

/// Small inputs of nearby sizes share a plan.
constexpr std::size_t rounded_items(std::size_t items) {
  return items <= 1 << 20 ? std::bit_ceil(std::max<std::size_t>(items, 1024)) : items;
}

/// For counts of up to so many items, and for their numbers.
constexpr scalar_type type_to_count(std::uint64_t items) {
  return items > (std::numeric_limits<std::uint32_t>::max)() ? scalar_type::uint64
                                                             : scalar_type::uint32;
}

/// After a call, whose status has shown any length on the device to be valid.
inline std::size_t item_count(const dataset_state& data, cl_command_queue queue) {
  return data.items.length ? download_widened(*data.items.length, queue).front() : data.items.size;
}

/// For a plan with nothing to rebind.
inline constexpr auto as_it_is = [](const plan_base&) {};

struct plan_request {
  /// The operation, and all its options but the policy and the capacity for items and segments.
  std::string name;
  const dataset& data;
  const call_options& options;
  std::size_t output_bytes = 0;
  bool may_stay = true;

  /// For a function that the plan holds. One that stays must not keep the caller's buffers alive.
  plan_request& add(const fragment& function) {
    name += function.code;
    for (const argument& each : function.arguments) may_stay = may_stay && each.memory() == nullptr;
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
  view status = this->make_status();
};

/// Calls `run`, which must wait for its work, with a `Plan` from an earlier call or else one made
/// from `arguments`. `adapt` rebinds the first kind, or throws `argument_error` if it can't.
template <class Plan, class Adapt, class Run, class... Arguments>
void run_once(const runtime& owner, const plan_request& request, const Adapt& adapt, const Run& run,
              const Arguments&... arguments) {
  const dataset_state& data = state_of(request.data);
  std::string key =
      concat(request.name, " ", rounded_items(request.data.size()), " ", data.segments(), " ",
             data.items.sources.front().type, " ", request.options.policy);
  const auto succeeds = [](const auto& step) {
    try {
      step();
      return true;
    } catch (const argument_error&) {
      return false;
    }
  };
  auto plan = std::static_pointer_cast<Plan>(shelf_of(owner).take(key, [&](const void* kept) {
    return succeeds(
        [&] { require_same_shape(plan_access::shape(*static_cast<const Plan*>(kept)), data); });
  }));
  if (!plan || !succeeds([&] { adapt(*plan); })) plan = std::make_shared<Plan>(owner, arguments...);
  run(*plan);
  if (!request.may_stay) return;
  plan_access::forget_queue(*plan);
  const std::size_t bytes = plan->scratch_bytes() + request.output_bytes;
  shelf_of(owner).put({std::move(key), std::move(plan), bytes});
}

}  // namespace histocl::detail
