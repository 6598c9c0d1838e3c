#pragma once

// What the command line and Python take of the host, which an application would decide for itself.

#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <thread>
#include <utility>

namespace histocl::tools {

/// HISTOCL_CACHE is a folder for compiled programs, or "none". By default it is among the user's
/// caches. Empty for no folder.
inline std::filesystem::path cache_folder() {
  if (const char* const named = std::getenv("HISTOCL_CACHE"); named != nullptr && *named != '\0')
    return std::string_view(named) == "none" ? "" : named;
  for (const auto& [variable, rest] :
       {std::pair("XDG_CACHE_HOME", "histocl"), std::pair("HOME", ".cache/histocl"),
        std::pair("LOCALAPPDATA", "histocl/cache")}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && std::filesystem::path(folder).is_absolute())
      return std::filesystem::path(folder) / rest;
  }
  return {};
}

inline std::size_t copy_threads() {
  static const std::size_t cores = std::thread::hardware_concurrency();
  return cores;
}

}  // namespace histocl::tools
