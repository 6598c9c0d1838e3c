#pragma once

// The plans of _step_plan.py. A plan's own options come first, for Python to bind. The last of a
// call's outputs is its status.

#include <string>
#include <tuple>
#include <vector>

#include "steps.hpp"

namespace histocl::python {

/// The most items and segments, and the policy.
using planning = std::tuple<std::size_t, std::size_t, std::string>;

template <class Options>
Options with(const planning& common, Options options) {
  std::tie(options.max_items, options.max_segments, options.policy) = common;
  return options;
}

inline histogram_output output_for(const histogram_plan& /*plan*/, const std::vector<view>& views) {
  // NumPy's counts are signed, and none reaches the sign bit.
  return {.counts = detail::reinterpret(views.at(0), scalar_type::uint64), .status = views.at(1)};
}

inline groups output_for(const grouping_plan& /*plan*/, const std::vector<view>& views) {
  groups output{views.at(0), views.at(1)};
  output.needed = views.at(2);
  output.status = views.at(3);
  return output;
}

inline list_output output_for(const sort_plan& /*plan*/, const std::vector<view>& views) {
  return {views.at(0), views.at(1)};
}

inline scan_output output_for(const scan_plan& /*plan*/, const std::vector<view>& views) {
  return {views.at(0), views.at(1)};
}

inline quantile_output output_for(const quantile_plan& /*plan*/, const std::vector<view>& views) {
  return {views.at(0), views.at(1), views.at(2), views.at(3), views.at(4)};
}

inline sparse_output output_for(const sparse_plan& /*plan*/, const std::vector<view>& views) {
  return {views.at(0), views.at(1), views.at(2), views.at(4), views.at(3)};
}

template <class... Plans>
void bind_enqueues(nb::module_& module) {
  (module.def(
       "enqueue_step",
       [](Plans& plan, handle queue, const dataset& data, const std::vector<view>& outputs,
          const std::vector<handle>& after) {
         return plan.enqueue(queue_of(queue), data, output_for(plan, outputs), events_of(after));
       },
       without_gil()),
   ...);
}

inline void bind_step_plans(nb::module_& module) {
  bind_plan<sort_plan>(module, "SortPlan");
  bind_plan<scan_plan>(module, "ScanPlan");
  bind_plan<quantile_plan>(module, "QuantilePlan");
  bind_plan<sparse_plan>(module, "SparsePlan");
  bind_enqueues<histogram_plan, grouping_plan, sort_plan, scan_plan, quantile_plan, sparse_plan>(
      module);

  const auto def = [&](const char* name, auto make) { module.def(name, make, without_gil()); };
  def("plan_counts", [](const axis_vector& axes, const runtime& owner, const dataset& data,
                        const planning& common) {
    return histogram_plan(owner, data, axes, with(common, counting()));
  });
  def("plan_lists", [](const axis_vector& axes, std::size_t max_entries,
                       const std::string& item_type, const std::string& within_bins,
                       const runtime& owner, const dataset& data, const planning& common) {
    grouping_options options = with(common, listing(item_type, within_bins));
    options.max_entries = max_entries;
    return grouping_plan(owner, data, axes, options);
  });
  def("plan_sort",
      [](bool descends, const runtime& owner, const dataset& keys, const planning& common) {
        const direction way = descends ? direction::descending : direction::ascending;
        return sort_plan(owner, keys, with(common, sort_options{.direction = way}));
      });
  def("plan_scan", [](bool is_exclusive, const std::string& type, const runtime& owner,
                      const dataset& values, const planning& common) {
    return scan_plan(owner, values, is_exclusive ? exclusive() : inclusive(),
                     with(common, scan_options{.output_type = type_named(type)}));
  });
  def("plan_quantiles", [](const std::vector<double>& shares, const std::string& type,
                           const runtime& owner, const dataset& data, const planning& common) {
    return quantile_plan(owner, data, at_shares(shares),
                         with(common, quantile_options{.value_type = type_named(type)}));
  });
  def("plan_sparse", [](const axis_vector& axes, std::size_t max_keys, bool with_bins,
                        const runtime& owner, const dataset& data, const planning& common) {
    return sparse_plan(owner, data, axes,
                       with(common, sparse_options{.max_keys = max_keys, .with_bins = with_bins}));
  });
  def("check_status", [](std::uint32_t status) {
    with_lists([&] { check_status(host_view(scalar_type::uint32, 1, &status), nullptr); });
  });
}

}  // namespace histocl::python
