#pragma once

// What --only means.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::tools {

/// Those whose names have one of `wanted` between dashes; all, if there is none.
template <class Named>
std::vector<Named> select(std::vector<Named> all, const std::vector<std::string>& wanted,
                          std::string_view noun) {
  using detail::concat;
  const auto matches = [](const Named& each, const std::string& part) {
    return concat("-", each.name, "-").find(concat("-", part, "-")) != std::string::npos;
  };
  for (const std::string& part : wanted) {
    if (std::ranges::any_of(all, [&](const Named& each) { return matches(each, part); })) continue;
    std::string names;
    for (const Named& each : all) names += concat(" ", each.name);
    throw argument_error(concat("--only: '", part, "' is no part of a ", noun, "'s name:", names));
  }
  std::erase_if(all, [&](const Named& each) {
    return !wanted.empty() &&
           std::ranges::none_of(wanted, [&](const auto& part) { return matches(each, part); });
  });
  return all;
}

}  // namespace histocl::tools
