#pragma once

// The library's own OpenCL C, as text.

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::detail {

/// Those of kernels/. The build writes the definition.
std::span<const embedded_file> embedded_kernels();

inline std::string_view kernel_file(std::string_view name) {
  const std::span<const embedded_file> files = embedded_kernels();
  const auto file = std::ranges::find(files, name, &embedded_file::name);
  if (file == files.end()) throw error(concat("no kernel file ", name));
  return file->text;
}

inline std::string upper_case(std::string_view name) {
  std::string upper(name);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

/// `text` with `to` in place of `from` wherever a name, but no file's, starts with that.
inline std::string with_name_start(std::string_view text, std::string_view from,
                                   std::string_view to) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string_view::npos;
       at += from.size()) {
    if (at > 0 && (is_identifier_character(text[at - 1]) || text[at - 1] == '/')) continue;
    result.append(text, copied, at - copied).append(to);
    copied = at + from.size();
  }
  return result.append(text, copied);
}

/// `stem_name` becomes `prefix_name`, and `STEM_NAME` becomes `PREFIX_NAME`.
inline std::string with_prefix(std::string_view text, std::string_view stem,
                               std::string_view prefix) {
  return with_name_start(with_name_start(text, concat(stem, "_"), concat(prefix, "_")),
                         upper_case(stem) + "_", upper_case(prefix) + "_");
}

/// The functions and types that the library's source declares, each at the start of a line.
inline std::set<std::string_view> declared_names(std::string_view source) {
  std::set<std::string_view> names;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix((std::min)(line.size() + 1, source.size()));
    const bool is_function = line.starts_with("INLINE") || line.starts_with("__kernel ");
    const bool is_type =
        line.ends_with("_t;") && (line.starts_with("typedef ") || line.starts_with("} "));
    if (!is_function && !is_type) continue;
    const std::string_view head = line.substr(0, line.find_first_of("(;"));
    names.insert(head.substr(head.rfind(' ') + 1));
  }
  return names;
}

}  // namespace histocl::detail

#ifndef HISTOCL_COMPILED
#include <histocl/detail/jit/embedded_kernels.ipp>
#endif
