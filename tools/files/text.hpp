#pragma once

// Text with one cell on each line: a number, or a missing value that keeps its row.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <files/array.hpp>
#include <files/cells.hpp>
#include <files/lines.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

/// The first line is no number, and was not taken for a header.
class first_line_error : public argument_error {
 public:
  using argument_error::argument_error;
};

struct text_rules {
  /// These four are guessed, unless they are given.
  std::optional<bool> has_header = {}, has_footer = {};
  /// A space stands for any run of spaces and tabs.
  std::optional<char> separator = {};
  std::optional<char> decimal_mark = {};
  bool has_comments = true;
  /// Otherwise they are skipped.
  bool blanks_are_missing = false;
  /// pandas heads a column that has no name with 0.
  bool may_be_from_pandas = false;
};

/// Blank lines that were skipped. Each may have been an empty cell.
struct skipped_blanks {
  /// Those that have a row after them, and those at the end.
  std::size_t inner = 0, trailing = 0;
  /// Of the inner ones.
  std::size_t first_line = 0, hash_of_rows = 0;
};

/// What a file holds, and what was left in doubt by reading it.
struct contents {
  array values;
  /// If any value is missing: a byte for each, which is 0 where it is. The value is then 0 too.
  std::optional<array> is_present = {};
  skipped_blanks blanks = {};
  /// Says what was guessed, such as the role of the first line, if that is doubtful.
  std::string doubt = {};
  /// Of a column or an array that was picked from its file.
  std::string name = {};
};

/// Integers if all the numbers are written so, and doubles otherwise.
contents decode_text(const block_source& blocks, const text_rules& rules = {});

/// Whether the first lines have nothing but a number or a missing value each, below any header.
bool starts_as_one_column(std::string_view head);

struct number_list {
  std::vector<number> values;
  std::string doubt = {};
};

/// Each number exactly as it is written or, if it has a fraction, the nearest double. A missing
/// one is refused, and so are more than `most`, before they take memory.
number_list decode_numbers(const block_source& blocks, std::size_t most);

}  // namespace histocl::files
