#pragma once

// Puts source for users' programs together from kernels/library/.

#include <algorithm>
#include <string>
#include <string_view>

#include <histocl/detail/jit/enclosure.hpp>
#include <histocl/detail/jit/kernel.hpp>
#include <histocl/detail/tuning/resolver.hpp>

namespace histocl::detail {

inline std::string checked_library_name(std::string name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (!is_identifier(name) || std::ranges::any_of(name, is_upper) || name.starts_with("histocl") ||
      name.starts_with('_')) {
    throw argument_error(concat("the name '", name, "' must be a C identifier in lower case that ",
                                "doesn't start with histocl or an underscore"));
  }
  return name;
}

/// For kernels/library/group.cl.
inline void add_group_scan(program_builder& builder, const std::string& type, const char* sum) {
  builder.set("scan_t", type);
  builder.set("combine", sum);
}

/// An entry file as a part of a user's program, under `name`.
inline std::string library_source(program_builder builder, std::string_view entry,
                                  std::string_view name) {
  builder.set("WORK_GROUP_SIZE", 1);
  return enclosed(builder.own_source(entry), builder.user_source(), name);
}

}  // namespace histocl::detail
