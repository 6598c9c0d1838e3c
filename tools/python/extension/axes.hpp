#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include <histocl/axis/kinds.hpp>

#include "values.hpp"

namespace histocl::python {

inline axis_options options_of(bool closed, std::string_view rule) {
  return {closed, named("outside", outside_rules, rule)};
}

inline std::vector<number> numbers_of(const std::vector<python_number>& values) {
  std::vector<number> numbers(values.size());
  std::ranges::transform(values, numbers.begin(), from_python);
  return numbers;
}

inline std::vector<python_number> edges_of(const axis& bins, std::string_view type) {
  const std::vector<number> edges = bins.edges(type_named(type));
  std::vector<python_number> values(edges.size());
  std::ranges::transform(edges, values.begin(), to_python);
  return values;
}

/// NumPy's nearly equal bins, from an array, as a list of many edges is slow to make and to read.
inline axis closed_axis_of(const input_array& edges) {
  return detail::nearly_regular(detail::download_numbers(view_of(edges), nullptr),
                                {.closed = true});
}

inline void bind_axes(nb::module_& module) {
  using text = std::string_view;
  using bound = const python_number&;
  using edge_list = const std::vector<python_number>&;

  nb::class_<axis>(module, "Axis")
      .def_prop_ro("bins", &axis::bins)
      .def_prop_ro("extent", &axis::extent)
      .def("edges", edges_of, without_gil());

  module.def("regular", [](std::int64_t bins, bound lo, bound hi, bool closed, text rule) {
    return regular(bins, from_python(lo), from_python(hi), options_of(closed, rule));
  });
  module.def("integer", [](bound lo, bound hi, bool closed, text rule) {
    return integer(from_python(lo), from_python(hi), options_of(closed, rule));
  });
  module.def("variable", [](edge_list edges, bool closed, text rule) {
    return variable(numbers_of(edges), options_of(closed, rule));
  });
  module.def("nearly_regular", [](edge_list edges, bool closed, text rule) {
    return detail::nearly_regular(numbers_of(edges), options_of(closed, rule));
  });
  module.def("closed_axis_of", closed_axis_of, nb::arg().noconvert());
  module.def("logarithmic", [](std::int64_t bins, double lo, double hi, bool closed, text rule) {
    return logarithmic(bins, lo, hi, options_of(closed, rule));
  });
  module.def(
      "top_bits",
      [](std::int64_t bins, std::optional<unsigned> significant_bits, text rule) {
        return top_bits(bins, significant_bits, options_of(false, rule));
      },
      nb::arg(), nb::arg().none(), nb::arg());
  module.def("category", [](edge_list values, text rule) {
    return category(numbers_of(values), options_of(false, rule));
  });
  module.def("custom", [](std::int64_t bins, const std::string& code, text rule) {
    return custom(bins, code, options_of(false, rule));
  });
}

}  // namespace histocl::python
