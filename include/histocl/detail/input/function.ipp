#pragma once

namespace histocl {

HISTOCL_INLINE unary_function::unary_function(const expression& code)
    : state_(detail::over(code, {"x"})) {}
HISTOCL_INLINE unary_function::unary_function(const std::string& code)
    : unary_function(expression(code)) {}
HISTOCL_INLINE unary_function::unary_function(const char* code)
    : unary_function(expression(code)) {}

HISTOCL_INLINE binary_function::binary_function(const expression& code)
    : state_(detail::over(code, {"a", "b"})) {}
HISTOCL_INLINE binary_function::binary_function(const std::string& code)
    : binary_function(expression(code)) {}
HISTOCL_INLINE binary_function::binary_function(const char* code)
    : binary_function(expression(code)) {}

}  // namespace histocl
