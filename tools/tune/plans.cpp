#include <tune/plans.hpp>

#include <memory>

#include <histocl/histocl.hpp>

namespace histocl::tune {
namespace {

using views = std::vector<view>;

template <class Plan, class Enqueue>
any_plan wrap(Plan made, std::vector<std::pair<scalar_type, std::size_t>> outputs,
              const Enqueue& enqueue) {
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

std::vector<axis> axes_for(const plan_request& request) {
  return {dimensions_of(request.kind), request.set.axis_of(side_of(request.kind, request.bins))};
}

dataset with_second_column(operation kind, const view& first) {
  const view second(first.buffer(), first.type(), first.size(),
                    {second_column(first.size()) * size_of(first.type())});
  if (kind == operation::joint) return points({first, second});
  return dataset(first).weighted(
      second,
      {.accumulation = kind == operation::exact ? accumulation::exact : accumulation::float64});
}

any_plan plan_two_columns(const runtime& owner, const plan_request& request,
                          const histogram_options& options) {
  const operation kind = request.kind;
  const std::size_t side = side_of(kind, request.bins);
  const bool is_joint = kind == operation::joint;
  std::vector outputs = {std::pair(scalar_type::uint32, is_joint ? side * side : request.bins)};
  if (!is_joint) outputs.emplace_back(scalar_type::float64, request.bins);
  return wrap(
      plan_histogram(owner, with_second_column(kind, request.samples), axes_for(request), options),
      outputs, [kind](auto& plan, cl_command_queue queue, const view& in, const views& out) {
        histogram_output output{out[0]};
        if (out.size() > 1) output.weights.emplace_back()[statistic::sum] = out[1];
        plan.enqueue(queue, with_second_column(kind, in), output);
      });
}

/// The keys of a path that so many items don't take would only use up the budget.
any_plan without_idle_path(any_plan grouping, std::size_t items) {
  // Only digit passes scan. On a CPU, pieces share their number of groups.
  const bool has_digits = grouping.in_use.contains("scan.strategy");
  std::erase_if(grouping.in_use, [&](const auto& setting) {
    const std::string& key = setting.first;
    if (key.starts_with("pieces.")) return items > 1 << 23;
    return !has_digits && key.starts_with("fill.") && key != "fill.strategy" &&
           key != "fill.groups_per_compute_unit";
  });
  return grouping;
}

/// Of segments that start at `offsets`, if the workload has any.
dataset to_be_grouped(operation kind, const view& samples, const view& offsets) {
  if (kind == operation::segmented) return dataset(samples).segmented(offsets);
  const std::size_t width = record_width(kind);
  if (width == 0) return samples;
  const view all(samples.buffer(), samples.type(), samples.size() * width);
  return (kind == operation::cell ? points(interleaved(all, width)) : samples)
      .moving({records(all, width)});
}

any_plan plan_any_grouping(const runtime& owner, const plan_request& request,
                           grouping_options options) {
  const operation kind = request.kind;
  const std::size_t items = request.samples.size(), width = record_width(kind);
  // As in an entry, where fill.digit_bits does not ask for that path.
  if (!request.candidate.contains("fill.path")) options.policy.set("fill.path", "fitting");
  // The paths for fewer items would be built for nothing.
  options.policy.set("fill.fewest_items", static_cast<long long>(items));
  if (kind == operation::unordered) options.order = order::any;

  const std::size_t length = segment_length(request.bins);
  std::vector<std::uint64_t> starts = {0};
  while (kind == operation::segmented && starts.back() < items)
    starts.push_back(std::min<std::uint64_t>(starts.back() + length, items));
  const view offsets = upload(owner, starts);
  grouping_plan made = plan_grouping(owner, to_be_grouped(kind, request.samples, offsets),
                                     axes_for(request), options);

  const std::size_t cells = made.max_bins() * made.max_segments();
  std::vector outputs = {std::pair(scalar_type::uint32, cells + 1), {scalar_type::uint32, items}};
  if (width > 0) outputs.emplace_back(request.samples.type(), items * width);
  const auto enqueue = [=](auto& plan, cl_command_queue queue, const view& in, const views& out) {
    groups output{out[0], out[1]};
    if (width > 0) output.moved = {records(out[2], width)};
    plan.enqueue(queue, to_be_grouped(kind, in, offsets), output);
  };
  return without_idle_path(wrap(std::move(made), outputs, enqueue), items);
}

}  // namespace

any_plan make_plan(const runtime& owner, const plan_request& request) {
  const auto& [kind, set, samples, bins, candidate] = request;
  const policy chosen = as_policy(candidate);
  // Candidates share their scratch, which may take longer to allocate than they take to run.
  constexpr scratch_owner scratch = scratch_owner::caller;
  constexpr scalar_type word = scalar_type::uint32;

  if (has_two_columns(kind))
    return plan_two_columns(owner, request, {.policy = chosen, .scratch = scratch});
  if (kind == operation::histogram) {
    return wrap(
        plan_histogram(owner, samples, set.axis_of(bins), {.policy = chosen, .scratch = scratch}),
        {{word, bins}}, [](auto& plan, cl_command_queue queue, const view& in, const views& out) {
          plan.enqueue(queue, in, {out[0]});
        });
  }
  if (is_grouping(kind))
    return plan_any_grouping(owner, request, {.policy = chosen, .scratch = scratch});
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
