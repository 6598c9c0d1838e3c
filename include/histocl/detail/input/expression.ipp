#pragma once

#include <algorithm>
#include <histocl/detail/input/chained_comparison.hpp>

namespace histocl {

HISTOCL_INLINE expression::expression(std::string code) : state_{.code = std::move(code)} {
  if (state_.code.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw argument_error("expression: the code is empty");
  }
  // A trailing comment would swallow the code that follows in the kernel.
  if (state_.code.find("//") != std::string::npos) state_.code += "\n";
  detail::refuse_chained_comparison(state_.code);
  state_.as_written = state_.code;
}

HISTOCL_INLINE expression& expression::set(detail::argument bound) {
  if (!detail::is_identifier(bound.name)) {
    throw argument_error("expression: the name '" + bound.name + "' must be a C identifier");
  }
  const auto same = std::ranges::find(state_.arguments, bound.name, &detail::argument::name);
  if (same == state_.arguments.end()) {
    state_.arguments.push_back(std::move(bound));
  } else {
    *same = std::move(bound);
  }
  return *this;
}

}  // namespace histocl
