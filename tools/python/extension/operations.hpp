#pragma once

// The plans and the blocking calls. Outputs come as a list: a histogram's counts and then its
// statistics in the library's order, a grouping's offsets and items, or digitize's bins.

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <histocl/digitize.hpp>
#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>
#include <histocl/range.hpp>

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
  return {.after = std::move(after), .on_progress = check};
}

inline void stream_histogram(const runtime& owner, handle queue, const dataset& data,
                             const axis_vector& axes, const std::vector<output_array>& outputs) {
  const histogram_result result = histogram(owner, data, axes, queue_of(queue), interruptible());
  std::size_t next = 0;
  copy_into(outputs.at(next++), result.counts);
  for (const statistic kind : statistics_of(data)) {
    copy_into(outputs.at(next++), result.weights.front()[kind]);
  }
}

/// Adds the arrays of one histogram to another's. Both have the counts, and then the
/// statistics that are `wanted`.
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
      result.weights[0][named("statistic", statistics, wanted[k])] =
          detail::download_numbers(values(k + 1), nullptr);
    }
    return result;
  };
  histogram_result sum = result_of(total);
  detail::merge_into(sum, result_of(more));
  copy_into(total[0], sum.counts);
  for (std::size_t k = 0; k < wanted.size(); ++k)
    copy_into(total[k + 1], sum.weights[0][named("statistic", statistics, wanted[k])]);
}

/// Of one coordinate's finite samples. Nothing if there are none, or if any other is refused.
inline std::optional<std::pair<python_number, python_number>> extremes(
    const runtime& owner, handle queue, const view& samples, const std::vector<handle>& after,
    bool refuses_non_finite) {
  const value_range range =
      find_range(owner, samples, queue_of(queue), interruptible(events_of(after))).front();
  if (!range) return std::nullopt;
  if (refuses_non_finite && !is_integer(samples.type()) &&
      histogram(owner, samples, covering(1, range), queue_of(queue), interruptible()).dropped > 0) {
    return std::nullopt;
  }
  return std::pair(to_python(range->minimum), to_python(range->maximum));
}

inline bool sums_may_overflow(const dataset& data) {
  if (statistics_of(data).empty() || !is_integer(weight_type(data))) return false;
  return size_of(weight_type(data)) == 8 ||
         std::ranges::count(statistics_of(data), statistic::sum_of_squares) > 0;
}

/// Blocks only where the device could find a fault, as Python has no status to hand back.
inline call_event enqueue_histogram(histogram_plan& plan, const runtime& owner, handle queue,
                                    const dataset& data, const std::vector<view>& outputs,
                                    const std::vector<handle>& after, bool accumulates) {
  // NumPy's counts are signed, and none reaches the sign bit.
  histogram_output output{detail::reinterpret(outputs.at(0), scalar_type::uint64)};
  std::size_t next = 1;
  for (const statistic kind : statistics_of(data)) {
    output.weights.resize(1);
    output.weights.front()[kind] = outputs.at(next++);
  }
  if (sums_may_overflow(data)) {
    output.status = detail::allocate_zeros(owner, scalar_type::uint32, 1);
  }
  call_event done = accumulates ? plan.accumulate(queue_of(queue), data, output, events_of(after))
                                : plan.enqueue(queue_of(queue), data, output, events_of(after));
  if (!output.status.empty()) check_status(output.status, queue_of(queue), done);
  return done;
}

/// What all plans have. `options` says all but the capacities and the policy.
template <class Plan, class Options>
nb::class_<Plan> bind_plan(nb::module_& module, const char* name,
                           Options (*options)(std::size_t max_items)) {
  const auto construct = [options](Plan* place, const runtime& owner, const dataset& data,
                                   const axis_vector& axes, std::size_t max_items,
                                   std::size_t max_bins, const std::string& chosen) {
    Options planned = options(max_items != 0 ? max_items : data.size());
    planned.max_items = max_items;
    planned.max_bins = max_bins;
    planned.policy = chosen;
    const nb::gil_scoped_release released;
    new (place) Plan(owner, data, axes, planned);
  };
  return nb::class_<Plan>(module, name)
      .def("__init__", construct)
      .def(
          "rebind", [](Plan& plan, const axis_vector& axes) { plan.rebind(axes); }, without_gil())
      .def_prop_ro("max_items", [](const Plan& plan) { return plan.max_items(); })
      .def_prop_ro("max_bins", [](const Plan& plan) { return plan.max_bins(); })
      .def_prop_ro("policy", [](const Plan& plan) { return to_string(plan.policy()); });
}

inline void bind_operations(nb::module_& module) {
  module.def("stream_histogram", stream_histogram, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().noconvert(), without_gil());
  module.def("add_histograms", add_histograms, nb::arg(), nb::arg().noconvert(),
             nb::arg().noconvert());
  module.attr("bin_limit") = bin_limit;
  module.attr("result_limit") = result_limit;
  module.def("extremes", extremes, without_gil());
  module.def("shared_capacity", [](const dataset& data, const axis_vector& axes) {
    return std::pair(detail::rounded_items(data.size()), detail::rounded_capacity(data, axes));
  });

  bind_plan<histogram_plan, histogram_options>(module, "HistogramPlan", [](std::size_t) {
    return histogram_options{.count_type = scalar_type::uint64};
  }).def("enqueue", enqueue_histogram, without_gil());

  const auto wide_enough = [](std::size_t max_items) {
    return grouping_options{.item_type = detail::type_to_count(max_items)};
  };
  bind_plan<grouping_plan, grouping_options>(module, "GroupingPlan", wide_enough)
      .def(
          "enqueue",
          [](grouping_plan& plan, handle queue, const dataset& data,
             const std::vector<view>& outputs, const std::vector<handle>& after) {
            return plan.enqueue(queue_of(queue), data, {outputs.at(0), outputs.at(1)},
                                events_of(after));
          },
          without_gil());

  bind_plan<digitize_plan, digitize_options>(module, "DigitizePlan",
                                             [](std::size_t) { return digitize_options{}; })
      .def(
          "enqueue",
          [](digitize_plan& plan, handle queue, const dataset& data,
             const std::vector<view>& outputs, const std::vector<handle>& after) {
            return plan.enqueue(queue_of(queue), data, {outputs.at(0)}, events_of(after));
          },
          without_gil());
}

}  // namespace histocl::python
