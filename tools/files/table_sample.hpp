#pragma once

#include <cstddef>
#include <deque>
#include <string_view>

#include <files/decimal_marks.hpp>
#include <files/rows.hpp>
#include <files/text.hpp>

namespace histocl::files {

/// The first rows of a table, split at one separator.
struct table_sample {
  table_sample(std::string_view head, char separator, const text_rules& rules);

  bool has_number(const table_row& row) const;

  /// Neither a number nor a missing value.
  bool is_text(const table_cell& cell) const {
    return !is_missing(cell.text) && !marks.may_be_number(cell);
  }

  char separator;
  decimal_marks marks;
  /// Without the empty ones.
  std::deque<table_row> rows;
  /// How many cells most rows with a number have, and how many of those cells are ever filled.
  std::size_t width = 0, filled_width = 0;
};

/// The separator that is given, or else the one that makes the most regular table of numbers.
char find_separator(std::string_view head, const text_rules& rules);

}  // namespace histocl::files
