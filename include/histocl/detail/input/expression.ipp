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

HISTOCL_INLINE expression& expression::bind(std::string name, const view& elements) {
  detail::require_packed(elements, "expression: " + name);
  return set(detail::buffer_argument(std::move(name), elements));
}

HISTOCL_INLINE expression& expression::define(std::string source) {
  state_.definitions.push_back(std::move(source));
  return *this;
}

HISTOCL_INLINE const detail::fragment& detail::over(const expression& source,
                                                    std::initializer_list<const char*> names) {
  for (const argument& bound : state_of(source).arguments) {
    if (std::ranges::find(names, bound.name) != names.end()) {
      throw argument_error("expression: '" + bound.name + "' is its parameter and can't be bound");
    }
  }
  return state_of(source);
}

}  // namespace histocl
