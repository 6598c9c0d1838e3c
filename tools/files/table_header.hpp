#pragma once

// What lies above a table's values: a title, a header and a row of units.

#include <cstddef>
#include <string>
#include <vector>

#include <files/table_sample.hpp>

namespace histocl::files {

struct table_header {
  /// One for each column, and empty where it has none.
  std::vector<std::string> names;
  /// The rows that start after this line are values.
  std::size_t last_line = 0;
  std::string doubt;
};

/// The names among `choices` tell which row is the header.
table_header find_header(const table_sample& sample, const std::vector<std::string>& choices,
                         const text_rules& rules);

}  // namespace histocl::files
