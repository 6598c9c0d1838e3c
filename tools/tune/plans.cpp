#include <tune/plans.hpp>

#include <memory>

#include <histocl/histocl.hpp>

namespace histocl::tune {
namespace {

using views = std::vector<view>;

template <class Plan, class Enqueue>
any_plan wrap(Plan made, std::vector<std::pair<scalar_type, std::size_t>> outputs,
              Enqueue enqueue) {
  const auto plan = std::make_shared<Plan>(std::move(made));
  return {plan->policy().values(), plan->scratch_bytes(), std::move(outputs),
          [plan](const view& scratch) { plan->set_scratch(scratch); },
          [plan, enqueue](cl_command_queue queue, const view& samples, const views& targets) {
            enqueue(*plan, queue, samples, targets);
          }};
}

view as_bits(const view& samples) {
  return {samples.buffer(), bits_type(samples.type()), samples.size()};
}

}  // namespace

any_plan make_plan(const runtime& owner, const plan_request& request) {
  const auto& [kind, set, samples, bins, candidate] = request;
  const policy chosen = as_policy(candidate);
  // Candidates share their scratch, which may take longer to allocate than they take to run.
  constexpr scratch_owner scratch = scratch_owner::caller;
  constexpr scalar_type word = scalar_type::uint32;

  if (kind == operation::histogram) {
    return wrap(
        plan_histogram(owner, samples, set.axis_of(bins), {.policy = chosen, .scratch = scratch}),
        {{word, bins}}, [](auto& plan, cl_command_queue queue, const view& in, const views& out) {
          plan.enqueue(queue, in, {out[0]});
        });
  }
  if (kind == operation::grouping) {
    return wrap(
        plan_grouping(owner, samples, set.axis_of(bins), {.policy = chosen, .scratch = scratch}),
        {{word, bins + 1}, {word, samples.size()}},
        [](auto& plan, cl_command_queue queue, const view& in, const views& out) {
          plan.enqueue(queue, in, {out[0], out[1]});
        });
  }
  if (kind == operation::scan) {
    return wrap(
        plan_scan(owner, as_bits(samples), exclusive(), {.policy = chosen, .scratch = scratch}),
        {{size_of(set.type) == 8 ? scalar_type::uint64 : word, samples.size()}},
        [](auto& plan, cl_command_queue queue, const view& in, const views& out) {
          plan.enqueue(queue, as_bits(in), {out[0]});
        });
  }
  return wrap(
      plan_count_if(owner, samples, expression("x > threshold").bind("threshold", set.threshold()),
                    {.policy = chosen, .scratch = scratch}),
      {{scalar_type::uint64, 1}},
      [](auto& plan, cl_command_queue queue, const view& in, const views& out) {
        plan.enqueue(queue, in, {out[0]});
      });
}

}  // namespace histocl::tune
