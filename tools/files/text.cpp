#include <files/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include <boost/container_hash/hash.hpp>

#include <histocl/error.hpp>

namespace histocl::files {
namespace {

template <class T>
std::optional<number> parse_as(std::string_view text) {
  T value{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

bool is_written_as_integer(const number& value) {
  return value.visit([]<class T>(T) { return std::is_integral_v<T>; });
}

/// Without the blanks and the quotes that a spreadsheet may put around it.
std::string_view cell_of(std::string_view line) {
  line = detail::trim(line);
  const bool is_quoted = line.size() >= 2 && line.starts_with('"') && line.ends_with('"');
  return is_quoted ? detail::trim(line.substr(1, line.size() - 2)) : line;
}

/// As pandas, R, spreadsheets and databases write it.
bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 9> spellings = {"",     "NA",   "N/A",  "n/a", "#N/A",
                                                         "<NA>", "NULL", "null", "None"};
  return std::ranges::count(spellings, cell) > 0;
}

/// Outside ASCII, all but what starts like the signs of Latin-1, punctuation and currencies.
bool has_letter(std::string_view text) {
  return text.find("µ") != std::string_view::npos || std::ranges::any_of(text, [](unsigned char c) {
           return std::isalpha(c) != 0 || (c > 0xc2 && c != 0xe2);
         });
}

/// No digit, or a letter before the first.
bool is_plainly_a_name(std::string_view cell) {
  const std::size_t digit = cell.find_first_of("0123456789");
  return digit == std::string_view::npos || has_letter(cell.substr(0, digit));
}

/// A first line such as "1,5", "$5" or "1e999" is a damaged sample, and must not vanish.
bool could_be_a_name(std::string_view cell) {
  return is_plainly_a_name(cell) ||
         (has_letter(cell) && cell.find_first_not_of("0123456789+-.,eE") != std::string_view::npos);
}

std::string refusal_of(std::size_t line, std::string_view cell) {
  const bool is_split = cell.find_first_of(",; \t") != std::string_view::npos;
  return quote_line(line, cell) +
         (is_split ? " must be one number, with a decimal point and no separators"
                   : " is not a number that a double or a 64-bit integer can hold");
}

/// Decides whether the first line that isn't blank is a header, and then how sure that was.
class header_guess {
 public:
  explicit header_guess(const text_rules& rules) : rules_(rules) {}

  bool is_header(std::string_view line, std::size_t number) {
    if (rules_.has_header) return *rules_.has_header;
    const std::string_view cell = cell_of(line);
    const std::optional<histocl::number> value = parse_number(cell);
    first_line_ = quote_line(number, cell);
    if (value && is_written_as_integer(*value)) {
      is_lone_integer_ = true;
      is_quoted_ = line.starts_with('"');
      is_doubtful_ = cell == "0" && rules_.may_be_from_pandas;
    }
    if (value || is_missing(cell)) return false;
    refusal_ = refusal_of(number, cell);
    if (!could_be_a_name(cell)) throw first_line_error(refusal_);
    is_doubtful_ = !is_plainly_a_name(cell);
    return true;
  }

  void see_later(std::string_view line, const number& value) {
    if (!is_lone_integer_ || !std::isfinite(value.to_double())) return;
    has_later_ = true;
    is_lone_integer_ = !is_written_as_integer(value) || line.starts_with('"') != is_quoted_;
  }

  std::string doubt(std::size_t rows) const {
    // With no rows after it, a line is more likely the wrong kind of file.
    if (!refusal_.empty() && rows == 0) throw first_line_error(refusal_);
    if (!is_doubtful_ && !(is_lone_integer_ && has_later_)) return {};
    return first_line_ + (refusal_.empty() ? " is read as a value, but may be a header"
                                           : " is skipped as a header, but may be a damaged value");
  }

 private:
  const text_rules& rules_;
  std::string first_line_, refusal_;
  /// The first line is an integer, and no later one is written like it.
  bool is_lone_integer_ = false;
  bool is_quoted_ = false, has_later_ = false, is_doubtful_ = false;
};

/// Gives `take` each row's number, or nothing if that is missing, and its line. The result has no
/// values.
template <class Take>
contents for_each_row(const block_source& blocks, const text_rules& rules, Take take) {
  line_reader lines(blocks);
  header_guess guess(rules);
  skipped_blanks blanks;
  std::size_t rows = 0;
  const auto settle_blanks = [&](std::size_t next_line) {
    const std::size_t first = next_line - std::exchange(blanks.trailing, 0);
    if (blanks.inner == 0) blanks.first_line = first;
    for (std::size_t line = first; line < next_line; ++line) {
      if (rules.blanks_are_missing) {
        take(std::nullopt, line);
        ++rows;
      } else {
        ++blanks.inner;
        boost::hash_combine(blanks.hash_of_rows, rows);
      }
    }
  };

  bool is_first = true;
  while (const std::optional<std::string_view> whole = lines.next()) {
    const std::string_view line = detail::trim(*whole);
    if (line.empty()) {
      ++blanks.trailing;
      continue;
    }
    const bool was_first = std::exchange(is_first, false);
    if (was_first && guess.is_header(line, lines.number())) {
      blanks.trailing = 0;
      continue;
    }
    settle_blanks(lines.number());
    const std::string_view cell = cell_of(line);
    const std::optional<number> value = parse_number(cell);
    if (!value && !is_missing(cell)) throw argument_error(refusal_of(lines.number(), cell));
    if (value && !was_first) guess.see_later(line, *value);
    take(value, lines.number());
    ++rows;
  }
  if (rules.blanks_are_missing) settle_blanks(lines.number());
  std::string doubt = guess.doubt(rows);
  return {.values = {}, .blanks = blanks, .doubt = std::move(doubt)};
}

/// Collects values of one size, in a temporary file if they are many.
template <class T>
class value_spool {
 public:
  void add(const T& value) {
    block_.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (block_.size() >= std::size_t{1} << 19) all_.append(std::exchange(block_, {}));
  }

  storage finish() {
    all_.append(std::exchange(block_, {}));
    return std::exchange(all_, {}).finish();
  }

  /// Gives `take` each value, and leaves the spool empty for it to fill again.
  template <class Take>
  void drain(Take take) {
    const storage bytes = finish();
    std::vector<T> values;
    for (std::size_t at = 0; at < bytes.size(); at += values.size() * sizeof(T)) {
      values.resize(std::min<std::size_t>((bytes.size() - at) / sizeof(T), 65536));
      bytes.copy(at, {reinterpret_cast<char*>(values.data()), values.size() * sizeof(T)});
      std::ranges::for_each(values, take);
    }
  }

 private:
  spool all_;
  std::string block_;
};

/// Keeps numbers in the first of int64, uint64 and float64 that holds them all.
class column_builder {
 public:
  void add(const number& value, std::size_t line) {
    const bool is_integer = is_written_as_integer(value);
    if (is_integer && rounded_.empty() && value != value.to_double()) {
      rounded_ = detail::concat("line ", line, ": ", value,
                                " would be rounded, as other lines make the samples float64");
    }
    if (type_ != scalar_type::float64) widen_for(value, is_integer);
    if (type_ == scalar_type::float64 && !rounded_.empty()) throw argument_error(rounded_);
    words_.add(type_ == scalar_type::float64
                   ? std::bit_cast<std::uint64_t>(value.to_double())
                   : value.visit([](auto held) { return static_cast<std::uint64_t>(held); }));
  }

  array finish() {
    const storage bytes = words_.finish();
    return {bytes.size() == 0 ? scalar_type::float64 : type_, bytes};
  }

 private:
  void widen_for(const number& value, bool is_integer) {
    const bool was_signed = type_ == scalar_type::int64;
    has_negative_ = has_negative_ || value < 0;
    if (value > std::numeric_limits<std::int64_t>::max()) type_ = scalar_type::uint64;
    const bool exceeds_both = has_negative_ && type_ == scalar_type::uint64;
    if (is_integer && !exceeds_both) return;
    type_ = scalar_type::float64;
    words_.drain([&](std::uint64_t word) {
      words_.add(std::bit_cast<std::uint64_t>(
          was_signed ? static_cast<double>(static_cast<std::int64_t>(word))
                     : static_cast<double>(word)));
    });
  }

  scalar_type type_ = scalar_type::int64;
  bool has_negative_ = false;
  /// The refusal, should the type become float64.
  std::string rounded_;
  value_spool<std::uint64_t> words_;
};

}  // namespace

std::optional<number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (const auto value = parse_as<std::int64_t>(text)) return value;
  if (const auto value = parse_as<std::uint64_t>(text)) return value;
  const std::optional<number> value = parse_as<double>(text);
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

contents decode_text(const block_source& blocks, const text_rules& rules) {
  column_builder column;
  value_spool<bool> is_present;
  bool lacks_any = false;
  contents read =
      for_each_row(blocks, rules, [&](const std::optional<number>& value, std::size_t line) {
        column.add(value.value_or(0), line);
        is_present.add(value.has_value());
        lacks_any = lacks_any || !value;
      });
  read.values = column.finish();
  if (lacks_any) read.is_present = {scalar_type::uint8, is_present.finish()};
  return read;
}

number_list decode_numbers(const block_source& blocks, std::size_t most) {
  value_spool<number> spooled;
  std::size_t count = 0;
  const contents read =
      for_each_row(blocks, {}, [&](const std::optional<number>& value, std::size_t line) {
        if (!value) throw argument_error(detail::concat("line ", line, ": its value is missing"));
        if (++count > most)
          throw argument_error(detail::concat("it has too many numbers; the limit is ", most));
        spooled.add(*value);
      });
  number_list list{{}, read.doubt};
  list.values.reserve(count);
  spooled.drain([&](const number& value) { list.values.push_back(value); });
  return list;
}

}  // namespace histocl::files
