#pragma once

#include <string>
#include <type_traits>

#include <histocl/detail/input/fragment_writer.hpp>
#include <histocl/input/expression.hpp>

namespace histocl {

namespace detail {

template <class Function>
concept boost_function = std::is_class_v<Function> &&(
    proto::is_expr<Function>::value || requires { typename Function::result_type; } ||
    requires { &Function::template operator()<typed_code<float>>; });

/// A function of scalars, whose real type is known only to the kernel that calls it.
template <class Function, class... Names>
fragment function_of(const Function& function, Names... parameters) {
  fragment_writer writer;
  std::string code = writer.call(function, typed_code<float>(parameters)...);
  return std::move(writer).finish(std::move(code));
}

}  // namespace detail

/// A function of a sample: OpenCL C over `x`, or a Boost.Compute lambda, function or closure.
/// Values that it refers to are copied when it is made.
class unary_function {
 public:
  unary_function(const expression& code);
  unary_function(const std::string& code);
  unary_function(const char* code);

  template <detail::boost_function Function>
  unary_function(const Function& function) : state_(detail::function_of(function, "x")) {}

 private:
  friend struct detail::access;
  explicit unary_function(detail::fragment state) : state_(std::move(state)) {}

  detail::fragment state_;
};

/// A function of two values: OpenCL C over `a` and `b`, or a Boost.Compute lambda, function or
/// closure.
class binary_function {
 public:
  binary_function(const expression& code);
  binary_function(const std::string& code);
  binary_function(const char* code);

  template <detail::boost_function Function>
  binary_function(const Function& function) : state_(detail::function_of(function, "a", "b")) {}

 private:
  friend struct detail::access;
  detail::fragment state_;
};

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/function.ipp>
#endif
