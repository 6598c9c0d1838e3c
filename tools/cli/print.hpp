#pragma once

#include <iostream>
#include <string_view>

#include <histocl/error.hpp>

namespace histocl::cli {

/// Writes a result, and fails where a full disk would otherwise lose it silently.
inline void print(std::string_view result) {
  if (!(std::cout << result << std::flush)) throw error("standard output can't be written");
}

}  // namespace histocl::cli
