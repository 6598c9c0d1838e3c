#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <histocl/detail/input/fragment.hpp>

namespace histocl::detail {

/// Whether one program serves both, that is, whether they differ in argument values alone.
inline bool same_shape(const fragment& a, const fragment& b) {
  const auto same_declaration = [](const argument& x, const argument& y) {
    return x.name == y.name && x.type == y.type && x.value.index() == y.value.index();
  };
  return a.code == b.code && a.definitions == b.definitions &&
         std::ranges::equal(a.arguments, b.arguments, same_declaration);
}

/// The expression and its arguments, for messages.
inline std::string to_string(const fragment& source) {
  std::string text = concat("`", source.code, "`");
  for (const argument& each : source.arguments) {
    text += concat(&each == source.arguments.data() ? " with " : ", ", each.type,
                   each.memory() != nullptr ? "* " : " ", each.name);
  }
  return text;
}

/// A fragment's shape alone, which keeps no buffer alive.
inline fragment shape_of(fragment source) {
  for (argument& each : source.arguments) {
    if (each.memory() != nullptr) each.value = region{};
  }
  return source;
}

inline void require_same_shape(std::string_view what, const fragment& planned,
                               const fragment& given) {
  if (same_shape(planned, given)) return;
  const bool looks_alike = to_string(planned) == to_string(given);
  throw argument_error(concat("the plan's ", what, " is ", planned, ", not ",
                              looks_alike ? "the same with other definitions" : to_string(given),
                              "; make a plan for each shape"));
}

}  // namespace histocl::detail
