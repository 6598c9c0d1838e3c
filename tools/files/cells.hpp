#pragma once

// What one cell of text may be: a number, a missing value or a name.

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <histocl/number.hpp>

namespace histocl::files {

/// Nothing unless all of `text` is one number that a 64-bit integer or a double can hold.
std::optional<number> parse_number(std::string_view text);

inline bool is_written_as_integer(const number& value) {
  return value.visit([]<class T>(T) { return std::is_integral_v<T>; });
}

/// As pandas, R, spreadsheets and databases write it.
bool is_missing(std::string_view cell);

/// It starts with #, and not with a spreadsheet's #N/A or failed formula.
bool is_comment(std::string_view line);

/// Nothing in it suggests a damaged number.
bool is_plainly_a_name(std::string_view cell);

/// A cell such as "1,5", "$5" or "1e999" is a damaged sample, and must not vanish as a header.
bool could_be_a_name(std::string_view cell);

/// The end of the sentence that refuses a cell.
std::string fault_of(std::string_view cell);

}  // namespace histocl::files
