#pragma once

// The plans and the operations. Outputs come as a list: a histogram's counts, its statistics in the
// library's order and any unrounded sums; a grouping's offsets, items and moved payloads or, for
// boxes, the entries needed; or digitize's bins. Where the plan is null, the call takes one that
// the runtime keeps.

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <histocl/detail/one_call.hpp>
#include <histocl/digitize.hpp>
#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>
#include <histocl/range.hpp>
#include <histocl/warm_up.hpp>

#include "common/host.hpp"
#include "data.hpp"
#include "values.hpp"

namespace histocl::python {

using axis_vector = std::vector<axis>;

/// Between chunks, Python gets its turn to end the call: for Ctrl-C, or because it is exiting.
inline call_options interruptible(wait_list after = {}) {
  const auto check = [](std::uint64_t done, std::uint64_t items) {
    if (done == items) return;
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    nb::module_::import_("histocl._exit").attr("leave_if_exiting")();
  };
  return {.after = std::move(after), .on_progress = check, .copy_threads = tools::copy_threads()};
}

inline void stream_histogram(const runtime& owner, handle queue, const dataset& data,
                             const axis_vector& axes, const std::vector<output_array>& outputs) {
  const histogram_result result = histogram(owner, data, axes, queue_of(queue), interruptible());
  std::size_t next = 0;
  copy_into(outputs.at(next++), result.counts);
  for (const statistic kind : statistics_of(data)) {
    copy_into(outputs.at(next++), result.weights.front()[kind]);
  }
  for (const auto& words : result.unrounded) copy_into(outputs.at(next++), words);
}

/// The same for one array and one axis, in fewer steps from Python.
inline void count_array(const runtime& owner, handle queue, const input_array& samples,
                        const axis& bins, const output_array& counts) {
  copy_into(counts,
            histogram(owner, view_of(samples), bins, queue_of(queue), interruptible()).counts);
}

/// Adds the arrays of one histogram to another's. Both have the counts, and then the
/// statistics that are `wanted`, among which "unrounded" stands for those sums.
inline void add_histograms(const std::vector<std::string>& wanted,
                           const std::vector<output_array>& total,
                           const std::vector<output_array>& more) {
  const auto result_of = [&](const std::vector<output_array>& arrays) {
    const auto values = [&](std::size_t k) {
      return host_view(type_of(arrays.at(k)), arrays[k].size(), arrays[k].data());
    };
    histogram_result result{{}, {}};
    result.counts = detail::download_widened(values(0), nullptr);
    result.weights.resize(1);
    for (std::size_t k = 0; k < wanted.size(); ++k) {
      if (wanted[k] == "unrounded") {
        result.unrounded = {download<std::uint32_t>(values(k + 1), nullptr)};
        continue;
      }
      const statistic kind = named("statistic", statistics, wanted[k]);
      result.weights[0][kind] = detail::download_numbers(values(k + 1), nullptr);
      if (kind == statistic::sum && type_of(arrays[k + 1]) == scalar_type::float32)
        result.output_type = scalar_type::float32;
    }
    return result;
  };
  const histogram_result sum = merge(result_of(total), result_of(more));
  copy_into(total[0], sum.counts);
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    if (wanted[k] == "unrounded") {
      copy_into(total[k + 1], sum.unrounded.at(0));
    } else {
      copy_into(total[k + 1], sum.weights[0][named("statistic", statistics, wanted[k])]);
    }
  }
}

/// Of one coordinate's finite samples. Nothing if there are none, or if any other item is refused.
inline std::optional<std::pair<python_number, python_number>> extremes(
    const runtime& owner, handle queue, const dataset& samples, const std::vector<handle>& after,
    bool refuses_non_finite) {
  const value_range range =
      find_range(owner, samples, queue_of(queue), interruptible(events_of(after))).front();
  if (!range) return std::nullopt;
  if (refuses_non_finite &&
      histogram(owner, samples, covering(1, range), queue_of(queue), interruptible()).dropped > 0) {
    return std::nullopt;
  }
  return std::pair(to_python(range->minimum), to_python(range->maximum));
}

inline bool sums_may_fault(const dataset& data) {
  if (!detail::state_of(data).weighting.steps.empty()) return true;
  if (statistics_of(data).empty() || !is_integer(weight_type(data))) return false;
  return size_of(weight_type(data)) == 8 ||
         std::ranges::count(statistics_of(data), statistic::sum_of_squares) > 0;
}

/// `options` says all but the capacities, and `name` tells apart those that can differ.
template <class Plan, class Options, class Run>
call_event with_plan(Plan* own, const runtime& owner, const dataset& data, const axis_vector& axes,
                     Options options, const Run& run, const std::string& name = {},
                     bool may_repeat = true) {
  if (own != nullptr) return run(*own);
  const auto make = [&] {
    options.max_items = detail::rounded_items(data.size());
    options.max_bins = detail::rounded_capacity(data, axes);
    options.policy = detail::for_rounded_items({}, data.size());
    return Plan(owner, data, axes, options);
  };
  call_event done;
  detail::with_kept_plan(
      owner,
      detail::plan_request{
          .name = name, .data = data, .options = {}, .waits = false, .may_repeat = may_repeat}
          .add(axes),
      make, [&](Plan& plan) { plan.rebind(axes); }, [&](Plan& plan) { done = run(plan); });
  return done;
}

inline histogram_options counting() { return {.count_type = scalar_type::uint64}; }

inline grouping_options listing(std::string_view item_type, std::string_view within_bins) {
  return {.item_type = type_named(item_type), .order = named("order", orders, within_bins)};
}

/// Blocks for host data, and where the device could find a fault, as Python has no status to hand
/// back.
inline call_event enqueue_histogram(histogram_plan* own, const runtime& owner, handle queue,
                                    const dataset& data, const axis_vector& axes,
                                    const std::vector<view>& outputs,
                                    const std::vector<handle>& after, bool accumulates) {
  // NumPy's counts are signed, and none reaches the sign bit.
  histogram_output output{detail::reinterpret(outputs.at(0), scalar_type::uint64)};
  std::size_t next = 1;
  for (const statistic kind : statistics_of(data)) {
    output.weights.resize(1);
    output.weights.front()[kind] = outputs.at(next++);
  }
  if (unrounded_words_of(data) > 0) output.unrounded = {outputs.at(next)};
  if (sums_may_fault(data)) {
    output.status = detail::allocate_zeros(owner, scalar_type::uint32, 1);
  }
  call_event done;
  const auto count = [&](const dataset& chunk, std::size_t, const wait_list& ready) {
    const bool adds = std::exchange(accumulates, true);
    const auto run = [&](histogram_plan& plan) {
      return adds ? plan.accumulate(queue_of(queue), chunk, output, ready)
                  : plan.enqueue(queue_of(queue), chunk, output, ready);
    };
    return done = with_plan(own, owner, chunk, axes, counting(), run, "", !adds);
  };
  detail::feed_device(owner, queue_of(queue), data, interruptible(events_of(after)),
                      [&](const detail::feed& input) { input.drain(count); });
  if (!output.status.empty()) check_status(output.status, queue_of(queue), done);
  return done;
}

inline call_event enqueue_grouping(grouping_plan* own, const runtime& owner, handle queue,
                                   const dataset& data, const axis_vector& axes,
                                   const std::vector<view>& outputs,
                                   const std::vector<handle>& after, std::string_view within_bins) {
  groups output{outputs.at(0), outputs.at(1)};
  for (const records& each : detail::state_of(data).records)
    output.moved.emplace_back(outputs.at(2 + output.moved.size()), each.width());
  const std::string_view item_type = to_string(output.items.type());
  grouping_options options = listing(item_type, within_bins);
  if (detail::state_of(data).has_boxes()) {
    options.max_entries = output.items.size();
    output.needed = outputs.at(2);
  }
  return with_plan(
      own, owner, data, axes, options,
      [&](grouping_plan& plan) {
        return plan.enqueue(queue_of(queue), data, output, events_of(after));
      },
      detail::concat(item_type, within_bins, options.max_entries));
}

inline call_event enqueue_digitize(digitize_plan* own, const runtime& owner, handle queue,
                                   const dataset& data, const axis_vector& axes,
                                   const std::vector<view>& outputs,
                                   const std::vector<handle>& after) {
  return with_plan(own, owner, data, axes, digitize_options{}, [&](digitize_plan& plan) {
    return plan.enqueue(queue_of(queue), data, {outputs.at(0)}, events_of(after));
  });
}

/// Calls `take` with each chunk's bins in turn.
inline void stream_bins(digitize_plan* own, const runtime& owner, handle queue, const dataset& data,
                        const axis_vector& axes, const nb::callable& take) {
  const auto hand_over = [&](const view& bins) {
    const nb::gil_scoped_acquire held;
    take(view(bins), bins.size());
  };
  detail::digitize_chunks(owner, data, axes, queue_of(queue), interruptible(), hand_over, own);
}

/// Host data comes in the chunks that a call would have.
template <class Plan>
void warm_up_plan(Plan& plan, const runtime& owner, handle queue, const dataset& data,
                  const std::vector<handle>& after) {
  const auto warm = [&](const dataset& chunk, std::size_t, const wait_list& ready) {
    warm_up(plan, queue_of(queue), chunk, ready);
    return compute::event();
  };
  detail::feed_device(owner, queue_of(queue), data, interruptible(events_of(after)),
                      [&](const detail::feed& input) { input.drain(warm); });
}

/// The device's time, and each stage's name, start and duration, in seconds.
inline auto seconds_of(const call_profile& profile) {
  using seconds = std::chrono::duration<double>;
  std::vector<std::tuple<std::string, double, double>> stages;
  stages.reserve(profile.stages.size());
  for (const stage_time& each : profile.stages)
    stages.emplace_back(each.name, seconds(each.start).count(), seconds(each.duration).count());
  return std::pair(seconds(profile.device_time).count(), stages);
}

/// What all plans have.
template <class Plan>
nb::class_<Plan> bind_plan(nb::module_& module, const char* name) {
  return nb::class_<Plan>(module, name)
      .def("warm_up", warm_up_plan<Plan>, without_gil())
      .def("set_profiling", [](Plan& plan, bool is_on) { plan.set_profiling(is_on); })
      .def(
          "last_profile", [](const Plan& plan) { return seconds_of(plan.last_profile()); },
          without_gil())
      .def_prop_ro("max_items", [](const Plan& plan) { return plan.max_items(); })
      .def_prop_ro("max_segments", [](const Plan& plan) { return plan.max_segments(); })
      .def_prop_ro("policy", [](const Plan& plan) { return to_string(plan.policy()); });
}

/// `options` says all but the capacities and the policy.
template <class Plan, class Options, class... More>
void bind_binning_plan(nb::module_& module, const char* name, Options (*options)(More...)) {
  const auto construct = [options](Plan* place, const runtime& owner, const dataset& data,
                                   const axis_vector& axes, std::size_t max_items,
                                   std::size_t max_bins, const std::string& chosen, More... more) {
    Options planned = options(more...);
    planned.max_items = max_items;
    planned.max_bins = max_bins;
    planned.policy = chosen;
    const nb::gil_scoped_release released;
    new (place) Plan(owner, data, axes, planned);
  };
  bind_plan<Plan>(module, name)
      .def("__init__", construct)
      .def(
          "rebind", [](Plan& plan, const axis_vector& axes) { plan.rebind(axes); }, without_gil())
      .def_prop_ro("max_bins", [](const Plan& plan) { return plan.max_bins(); });
}

inline void bind_operations(nb::module_& module) {
  module.def("stream_histogram", stream_histogram, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().noconvert(), without_gil());
  module.def("count_array", count_array, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg(),
             nb::arg().noconvert(), without_gil());
  module.def("add_histograms", add_histograms, nb::arg(), nb::arg().noconvert(),
             nb::arg().noconvert());
  module.attr("bin_limit") = bin_limit;
  module.attr("item_limit") = item_limit;
  module.attr("result_limit") = result_limit;
  module.def("extremes", extremes, without_gil());
  const auto plan = nb::arg().none();
  const nb::arg any;
  module.def("enqueue_histogram", enqueue_histogram, plan, any, any, any, any, any, any, any,
             without_gil());
  module.def("enqueue_grouping", enqueue_grouping, plan, any, any, any, any, any, any, any,
             without_gil());
  module.def("enqueue_digitize", enqueue_digitize, plan, any, any, any, any, any, any,
             without_gil());
  module.def("stream_bins", stream_bins, plan, any, any, any, any, any, without_gil());

  bind_binning_plan<histogram_plan>(module, "HistogramPlan", counting);
  bind_binning_plan<grouping_plan>(module, "GroupingPlan", listing);
  bind_binning_plan<digitize_plan>(
      module, "DigitizePlan", +[] { return digitize_options{}; });
}

}  // namespace histocl::python
