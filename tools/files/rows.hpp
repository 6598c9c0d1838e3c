#pragma once

// Text split into rows of cells, with the quotes of RFC 4180.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <files/lines.hpp>

namespace histocl::files {

/// That of a single column. No text holds it.
inline constexpr char no_separator = '\0';

struct table_cell {
  /// Without the blanks and quotes around it.
  std::string_view text;
  bool is_quoted = false;
};

/// Its cells point into its text, so it stays where it is made.
struct table_row {
  table_row() = default;
  table_row(const table_row&) = delete;
  table_row& operator=(const table_row&) = delete;

  /// Empty past the row's end.
  table_cell operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : table_cell{};
  }

  /// The number of cells up to the last that has something in it.
  std::size_t filled_width() const;

  std::string quoted() const { return quote_line(line, text); }

  std::string text;
  /// A blank line has none. Those of a comment are what follows its #.
  std::vector<table_cell> cells;
  std::size_t line = 0;
  bool is_comment = false;
};

class row_reader {
 public:
  row_reader(block_source blocks, char separator, bool has_comments);

  /// False at the end.
  bool read(table_row& row);

 private:
  line_reader lines_;
  char separator_;
  bool has_comments_;
};

}  // namespace histocl::files
