#pragma once

// Finds and reads tuning files. docs/tuning.md describes the format.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/tuning/entry.hpp>

namespace histocl {

/// Where `histocl tune` keeps its results and runtimes look for them; empty if the environment
/// names no folder.
std::filesystem::path user_tuning_file();

namespace detail {

/// Goes up only when an older reader would misuse a file. New fields and keys leave it alone.
inline constexpr std::uint64_t tuning_version = 1;

/// Room for thousands of entries. The parsed tree takes up to 250 times as much.
inline constexpr std::uintmax_t most_tuning_bytes = 4 << 20;

struct tuning_file {
  std::string name;
  std::vector<tuning_entry> entries = {};
  /// A line for each entry that is skipped.
  std::vector<std::string> notes = {};
};

/// Throws an `argument_error` if the file as a whole is damaged or newer.
tuning_file parse_tuning(std::string name, std::string_view text);

std::string read_tuning_text(const std::filesystem::path& path);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/tuning/file.ipp>
#endif
