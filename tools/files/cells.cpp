#include <files/cells.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>

#include <files/parse_whole.hpp>
#include <histocl/detail/support.hpp>

namespace histocl::files {
namespace {

/// Outside ASCII, all but what starts like the signs of Latin-1, punctuation and currencies.
bool has_letter(std::string_view text) {
  return text.find("µ") != std::string_view::npos || std::ranges::any_of(text, [](unsigned char c) {
           return std::isalpha(c) != 0 || (c > 0xc2 && c != 0xe2);
         });
}

/// Such as "#DIV/0!" or "#NAME?".
bool is_failed_formula(std::string_view cell) {
  return cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'));
}

/// As keyboards for Chinese and Japanese type them.
bool starts_with_wide_digit(std::string_view cell) {
  return cell.substr(0, 3) >= "０" && cell.substr(0, 3) <= "９";
}

/// Such as "about 1.5".
bool ends_in_number(std::string_view cell) {
  const std::string_view word = cell.substr(cell.rfind(' ') + 1);
  return word.find_first_of("0123456789") != std::string_view::npos && parse_number(word);
}

/// No digit, or a letter before the first.
bool starts_as_a_name(std::string_view cell) {
  const std::size_t digit = cell.find_first_of("0123456789");
  return digit == std::string_view::npos || has_letter(cell.substr(0, digit));
}

}  // namespace

std::optional<number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (const auto value = parse_whole<std::int64_t>(text)) return value;
  if (const auto value = parse_whole<std::uint64_t>(text)) return value;
  const std::optional<number> value = parse_whole<double>(text);
  if (value && text.find_first_not_of("-0123456789") == std::string_view::npos) {
    // An integer beyond 64 bits, such as 2^64 itself, is taken only if a double is exactly that.
    std::array<char, 320> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(),
                                    value->to_double(), std::chars_format::fixed, 0)
                          .ptr;
    if (std::string_view(digits.data(), end) != text) return std::nullopt;
  }
  return value;
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 9> spellings = {"",     "NA",   "N/A",  "n/a", "#N/A",
                                                         "<NA>", "NULL", "null", "None"};
  return std::ranges::count(spellings, cell) > 0;
}

bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::string_view cell = line.substr(0, line.find_first_of(",; \t"));
  return !is_missing(cell) && !is_failed_formula(cell);
}

bool is_plainly_a_name(std::string_view cell) {
  return starts_as_a_name(cell) && !is_failed_formula(cell) && !starts_with_wide_digit(cell) &&
         !ends_in_number(cell);
}

bool could_be_a_name(std::string_view cell) {
  return (starts_as_a_name(cell) && !is_failed_formula(cell)) ||
         (has_letter(cell) && cell.find_first_not_of("0123456789+-.,eE") != std::string_view::npos);
}

std::string fault_of(std::string_view cell) {
  const bool is_split = cell.find_first_of(",; \t") != std::string_view::npos;
  return is_split ? " must be one number, with a decimal point and no separators"
                  : " is not a number that a double or a 64-bit integer can hold";
}

}  // namespace histocl::files
