#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <histocl/detail/input/fragment.hpp>

namespace histocl {

namespace detail {

constexpr bool is_identifier(std::string_view name) {
  return !name.empty() && (name[0] < '0' || name[0] > '9') &&
         std::ranges::all_of(name, is_identifier_character);
}

}  // namespace detail

/// An OpenCL C expression with named values and buffers. The text is compiled into the kernel;
/// the values are arguments, so changing them builds nothing.
///
///     expression("hypot(px[i], py[i]) * scale").bind("px", px).bind("py", py).bind("scale", 2.f)
class expression {
 public:
  explicit expression(std::string code);

  /// Names a value. Binding a name again replaces it.
  template <scalar T>
  expression& bind(std::string name, T value) {
    return set(detail::value_argument(std::move(name), value));
  }

  /// Names a packed view, which the code sees as a `__global const` pointer.
  expression& bind(std::string name, const view& elements) {
    detail::require_packed(elements, "expression: " + name);
    return set(detail::buffer_argument(std::move(name), elements));
  }

  /// Adds OpenCL C types or functions for the code to use.
  expression& define(std::string source) {
    state_.definitions.push_back(std::move(source));
    return *this;
  }

 private:
  friend struct detail::access;

  expression& set(detail::argument bound);

  detail::fragment state_;
};

namespace detail {

/// The expression as a function of the parameters `names`.
inline const fragment& over(const expression& source, std::initializer_list<const char*> names) {
  for (const argument& bound : state_of(source).arguments) {
    if (std::ranges::find(names, bound.name) != names.end()) {
      throw argument_error("expression: '" + bound.name + "' is its parameter and can't be bound");
    }
  }
  return state_of(source);
}

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/expression.ipp>
#endif
