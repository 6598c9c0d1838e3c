#pragma once

// Queues, runtimes, views and datasets.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <histocl/input/dataset.hpp>
#include <histocl/input/dataset_state.hpp>

#include "common/devices.hpp"
#include "common/host.hpp"
#include "common/tuning.hpp"
#include "values.hpp"

namespace histocl::python {

inline runtime runtime_of(handle queue) {
  runtime_options options = tools::tuning_options();
  options.cache_folder = tools::cache_folder();
  options.on_warning = [](std::string_view warning) {
    const nb::gil_scoped_acquire held;
    const std::string text = detail::concat("in a custom axis's code: ", warning);
    if (PyErr_WarnEx(PyExc_RuntimeWarning, text.c_str(), 1) != 0) throw nb::python_error();
  };
  return runtime(queue_of(queue), options);
}

inline std::vector<std::string> device_names() {
  std::vector<std::string> names;
  for (const compute::device& each : tools::all_devices()) names.push_back(each.name());
  return names;
}

inline weight_options make_weighting(const std::vector<std::string>& wanted, std::string_view kind,
                                     std::string_view output_type, std::optional<double> step,
                                     bool keeps_nonzero) {
  weight_options options{{}, named("accumulation", accumulations, kind), type_named(output_type)};
  for (const std::string& name : wanted)
    options.statistics.push_back(named("statistic", statistics, name));
  if (step) options.steps = {{*step, keeps_nonzero}};
  return options;
}

/// One view for several dimensions holds each item's coordinates side by side.
inline dataset make_dataset(const std::vector<view>& coordinates, std::size_t dimensions,
                            const std::optional<view>& weights, const weight_options& weighting,
                            const std::vector<std::pair<view, std::size_t>>& payloads) {
  dataset data = coordinates.size() == 1 && dimensions > 1
                     ? points(interleaved(coordinates.front(), dimensions))
                     : points(std::vector<input>(coordinates.begin(), coordinates.end()));
  std::vector<records> moving;
  moving.reserve(payloads.size());
  for (const auto& [bytes, width] : payloads) moving.emplace_back(bytes, width);
  if (!moving.empty()) data = data.moving(moving);
  return weights ? data.weighted(*weights, weighting) : data;
}

/// A device that shares the host's memory reads the array where it lies, until the view is gone.
inline view resident_view(const runtime& owner, const input_array& array) {
  const view host = view_of(array);
  detail::require_packed(host, "an array for the device");
  return detail::limits_of(owner).shares_host_memory
             ? detail::borrow(owner, host)
             : upload(owner, host.type(), host.size(), array.data());
}

inline view upload_array(const runtime& owner, const output_array& array) {
  return upload(owner, type_of(array), array.size(), array.data());
}

inline const std::vector<statistic>& statistics_of(const dataset& data) {
  static const std::vector<statistic> none;
  const detail::dataset_state& state = detail::state_of(data);
  return state.weights.empty() ? none : state.weighting.statistics;
}

inline scalar_type weight_type(const dataset& weighted) {
  const detail::dataset_state& state = detail::state_of(weighted);
  return detail::summed_type(state.source_of(state.weights.front()).type, state.weighting);
}

/// For each bin; 0 unless exact sums were asked for.
inline std::size_t unrounded_words_of(const dataset& data) {
  const weight_options& options = detail::state_of(data).weighting;
  return options.accumulation == accumulation::exact ? unrounded_words(weight_type(data), options)
                                                     : 0;
}

/// The name and the type of each statistic that a histogram of `data` has.
inline auto statistic_types(const dataset& data) {
  std::vector<std::pair<std::string_view, std::string_view>> types;
  for (const statistic kind : statistics_of(data)) {
    types.emplace_back(to_string(kind),
                       to_string(statistic_type(kind, weight_type(data),
                                                detail::state_of(data).weighting.output_type)));
  }
  return types;
}

/// In one call, so that Ctrl-C can't come between two of them.
inline void download_arrays(handle queue, const std::vector<view>& sources,
                            const std::vector<output_array>& targets) {
  for (std::size_t k = 0; k < targets.size(); ++k) {
    require_room(targets[k], sources.at(k).size());
    if (type_of(targets[k]) != sources[k].type()) {
      throw argument_error(detail::concat("the output must be ", sources[k].type()));
    }
  }
  for (std::size_t k = 0; k < targets.size(); ++k)
    detail::read_into(targets[k].data(), sources[k], queue_of(queue), {});
}

inline void bind_data(nb::module_& module) {
  module.def("device_names", device_names, without_gil());

  module.def("download", download_arrays, nb::arg(), nb::arg(), nb::arg().noconvert(),
             without_gil());
  module.def(
      "finish", [](handle queue) { detail::check(clFinish(queue_of(queue)), "clFinish"); },
      without_gil());

  using tools::own_queue;
  nb::class_<own_queue>(module, "Queue")
      .def_static(
          "open", [](const std::string& choice) { return own_queue(tools::select_device(choice)); },
          without_gil())
      .def("with_profiling",
           [](own_queue own) {
             own.queue = {own.context, own.queue.get_device(), CL_QUEUE_PROFILING_ENABLE};
             return own;
           })
      .def_prop_ro("int_ptr",
                   [](const own_queue& own) { return std::bit_cast<handle>(own.queue.get()); })
      .def_prop_ro("device_name",
                   [](const own_queue& own) { return own.queue.get_device().name(); });

  nb::class_<call_event>(module, "Event").def_prop_ro("int_ptr", [](const call_event& event) {
    return std::bit_cast<handle>(event.get());
  });

  nb::class_<runtime>(module, "Runtime")
      .def_static("of_queue", runtime_of, without_gil())
      .def_prop_ro("programs_built", &runtime::programs_built);

  nb::class_<view>(module, "View")
      .def_static("of_host", view_of, nb::arg().noconvert(), nb::keep_alive<0, 1>())
      .def_static(
          "of_buffer",
          [](handle buffer, std::string_view type, std::size_t size, std::size_t offset,
             std::size_t stride) {
            return view(std::bit_cast<cl_mem>(buffer), type_named(type), size, {offset, stride});
          })
      .def_static("resident", resident_view, nb::arg(), nb::arg().noconvert(),
                  nb::keep_alive<0, 2>(), without_gil())
      .def_static("upload", upload_array, nb::arg(), nb::arg().noconvert(), without_gil())
      .def_static("allocate", [](const runtime& owner, std::string_view type, std::size_t size) {
        return allocate(owner, type_named(type), size);
      });

  nb::class_<weight_options>(module, "Weighting")
      .def_static("of", make_weighting, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
                  nb::arg());

  nb::class_<dataset>(module, "Dataset")
      .def_static("of", make_dataset, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
                  nb::keep_alive<0, 1>(), nb::keep_alive<0, 3>(), nb::keep_alive<0, 5>())
      .def_prop_ro("statistic_types", statistic_types)
      .def_prop_ro("unrounded_words", unrounded_words_of);
}

}  // namespace histocl::python
