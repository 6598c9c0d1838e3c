#pragma once

// Python's names, numbers, handles and arrays as the library's.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <histocl/transfer.hpp>

namespace histocl::python {

namespace nb = nanobind;

using without_gil = nb::call_guard<nb::gil_scoped_release>;

/// An OpenCL handle, as PyOpenCL's `int_ptr` gives it.
using handle = std::intptr_t;

using python_number = std::variant<std::int64_t, std::uint64_t, double>;
using input_array = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;
using output_array = nb::ndarray<nb::c_contig, nb::device::cpu>;

inline cl_command_queue queue_of(handle queue) { return std::bit_cast<cl_command_queue>(queue); }

inline wait_list events_of(const std::vector<handle>& handles) {
  std::vector<cl_event> events;
  events.reserve(handles.size());
  for (const handle each : handles) events.push_back(std::bit_cast<cl_event>(each));
  return events;
}

inline number from_python(const python_number& value) {
  return std::visit([](auto held) { return number(held); }, value);
}

inline python_number to_python(const number& value) {
  return value.visit([](auto held) { return python_number(held); });
}

/// The one of `choices` that is called `name`.
template <class Choices>
auto named(std::string_view what, const Choices& choices, std::string_view name) {
  for (const auto choice : choices) {
    if (to_string(choice) == name) return choice;
  }
  std::string known;
  for (const auto choice : choices) known += detail::concat(known.empty() ? "" : ", ", choice);
  throw argument_error(detail::concat(what, " ('", name, "') must be one of ", known));
}

inline scalar_type type_named(std::string_view name) { return named("dtype", scalar_types, name); }

template <class Array>
scalar_type type_of(const Array& array) {
  using code = nb::dlpack::dtype_code;
  const auto kind = static_cast<code>(array.dtype().code);
  const char* const stem = kind == code::Float ? "float" : kind == code::Int ? "int" : "uint";
  return type_named(detail::concat(stem, 8 * array.itemsize()));
}

/// The array must outlive the view.
inline view view_of(const input_array& array) {
  const std::size_t step = array.size() > 1 ? array.stride(0) : 1;
  return host_view(type_of(array), array.size(), array.data(),
                   {.byte_stride = step * array.itemsize()});
}

inline void require_room(const output_array& target, std::size_t size) {
  if (target.size() != size) {
    throw argument_error(
        detail::concat("the output must have ", size, " elements, not ", target.size()));
  }
}

/// Each value must be exact in the target's type.
template <class Value>
void copy_into(const output_array& target, const std::vector<Value>& values) {
  require_room(target, values.size());
  visit_type(type_of(target), [&]<class T>(T) {
    if constexpr (std::is_same_v<T, half>) {
      throw argument_error("the output can't be float16");
    } else {
      auto* next = static_cast<T*>(target.data());
      for (const number value : values) {
        *next++ = value.visit([](auto held) { return static_cast<T>(held); });
      }
    }
  });
}

}  // namespace histocl::python
