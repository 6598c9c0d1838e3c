#pragma once

#include <optional>
#include <string>
#include <vector>

#include <files/text.hpp>

namespace histocl::files {

/// The samples in a file, or on standard input for "-". With `raw_type` it is raw binary; otherwise
/// its first bytes tell the format.
contents read_samples(const std::string& path, std::optional<scalar_type> raw_type = {},
                      const text_rules& rules = {}, const progress& on_progress = {});

/// Those columns of a table, or arrays of an npz, that have these names or indices. The file is
/// read once.
std::vector<contents> read_columns(const std::string& path, const std::vector<std::string>& choices,
                                   const text_rules& rules = {}, const progress& on_progress = {});

/// The numbers in npy or text, each as it is written. More than `most` are refused before they take
/// memory.
number_list read_numbers(const std::string& path, std::size_t most);

/// What messages call a file.
std::string name_of(const std::string& path);

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

}  // namespace histocl::files
