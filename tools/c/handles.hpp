#pragma once

// What stands behind the opaque handles that several sources use.

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "values.hpp"

struct histocl_runtime {
  hc::runtime value;
  std::string tuning_notes = as_lines(value.tuning_notes());
};

struct histocl_expression {
  /// `equals` makes the second kind.
  std::variant<hc::expression, hc::unary_function> value;
};

struct histocl_axis {
  hc::axis value;
};

struct histocl_columns {
  explicit histocl_columns(hc::columns shared) : value(std::move(shared)) {}
  explicit histocl_columns(std::vector<hc::input> inputs)
      : value(inputs), separate(std::move(inputs)) {}

  hc::columns value;
  /// Empty where the columns share their memory.
  std::vector<hc::input> separate;
};

struct histocl_dataset {
  hc::dataset value;
};

struct histocl_result {
  hc::histogram_result value;
  /// What was asked for, which the values don't show where a batch has no segments.
  std::vector<hc::statistic> statistics;
};

struct histocl_plan {
  std::variant<hc::histogram_plan, hc::grouping_plan, hc::digitize_plan, hc::count_if_plan,
               hc::scan_plan, hc::container_plan, hc::sort_plan, hc::quantile_plan, hc::sparse_plan,
               hc::gather_plan, hc::reduce_plan>
      value;
  std::string policy = std::visit([](const auto& plan) { return to_string(plan.policy()); }, value);
  std::string policy_notes =
      std::visit([](const auto& plan) { return as_lines(plan.policy_origin().notes); }, value);
};

namespace histocl::c_api {

template <class Handle>
auto& value_of(Handle* handle, std::string_view name) {
  return non_null(handle, name)->value;
}

inline std::vector<axis> to_axes(std::size_t count, histocl_axis* const* handles) {
  std::vector<axis> axes;
  for (const histocl_axis* each : array_of(handles, count, "axes")) {
    axes.push_back(value_of(each, "an axis"));
  }
  return axes;
}

inline std::vector<device_queue> to_devices(std::size_t count, const histocl_device_queue* first) {
  std::vector<device_queue> devices;
  for (const histocl_device_queue& each : array_of(first, count, "devices")) {
    const std::string name = concat("devices[", devices.size(), "]");
    devices.push_back({value_of(each.runtime, name + ".runtime"),
                       compute::command_queue(non_null(each.queue, name + ".queue"))});
  }
  return devices;
}

inline unary_function to_function(const histocl_expression* handle, std::string_view name) {
  return std::visit([](const auto& code) { return unary_function(code); }, value_of(handle, name));
}

/// One that was made from code.
template <class Handle>
auto& code_of(Handle* handle, std::string_view name) {
  auto* const code = std::get_if<expression>(&value_of(handle, name));
  if (code == nullptr) {
    throw argument_error(concat(name, " must come from histocl_expression_create"));
  }
  return *code;
}

inline const std::vector<input>& inputs_of(const histocl_columns* handle, std::string_view name) {
  if (non_null(handle, name)->separate.empty()) {
    throw argument_error(
        concat(name, " must be views, computed or indexed; for one column of ",
               "interleaved or planar data, give a view with an offset and a stride"));
  }
  return handle->separate;
}

inline const input& only_input_of(const histocl_columns* handle, std::string_view name) {
  const std::vector<input>& inputs = inputs_of(handle, name);
  if (inputs.size() != 1)
    throw argument_error(concat(name, " must be 1 column, not ", inputs.size()));
  return inputs.front();
}

/// `maker` is the function that makes a `Plan`.
template <class Plan>
Plan& plan_from(std::string_view maker, histocl_plan* handle) {
  Plan* const plan = std::get_if<Plan>(&value_of(handle, "plan"));
  if (plan == nullptr) throw argument_error(concat("plan must come from ", maker));
  return *plan;
}

/// Gives the caller a reference of their own, if they asked for one.
inline void hand_over(compute::event&& done, cl_event* event) {
  if (event != nullptr) *event = std::exchange(done.get(), nullptr);
}

}  // namespace histocl::c_api
