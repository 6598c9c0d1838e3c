#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include <histocl/detail/input/fragment.hpp>

namespace histocl {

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
  expression& bind(std::string name, const view& elements);

  /// Adds OpenCL C types or functions for the code to use.
  expression& define(std::string source);

 private:
  friend struct detail::access;

  expression& set(detail::argument bound);

  detail::fragment state_;
};

namespace detail {

/// The expression as a function of the parameters `names`.
const fragment& over(const expression& source, std::initializer_list<const char*> names);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/expression.ipp>
#endif
