#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <limits>
#include <utility>

#include <files/formats.hpp>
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

/// A first line such as "1,5" or "$5" is a damaged sample, and must not vanish as a header.
bool could_be_header(std::string_view cell) {
  const std::size_t digit = cell.find_first_of("0123456789");
  return digit == std::string_view::npos ||
         std::ranges::any_of(cell.substr(0, digit),
                             [](unsigned char c) { return std::isalpha(c); });
}

[[noreturn]] void refuse_binary() {
  throw argument_error("it is not npy, PNG, JPEG or UTF-8 text; for raw binary, give --dtype");
}

std::string quote_line(std::size_t line, std::string_view text) {
  constexpr std::size_t shown = 40;
  return detail::concat("line ", line, ": '", text.substr(0, shown),
                        text.size() > shown ? "...'" : "'");
}

[[noreturn]] void refuse_line(std::size_t line, std::string_view cell) {
  const bool is_split = cell.find_first_of(",; \t") != std::string_view::npos;
  throw argument_error(quote_line(line, cell) +
                       (is_split ? " must be one number, with a decimal point and no separators"
                                 : " is not a number that a double or a 64-bit integer can hold"));
}

/// Removes the first line from `rest`, and returns it without its line end.
std::string_view take_line(std::string_view& rest, std::size_t line) {
  constexpr std::size_t longest_line = std::size_t{1} << 20;
  const std::string_view ahead = rest.substr(0, longest_line);
  const auto* const stop =
      std::ranges::find_if(ahead, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
  const std::string_view text(ahead.begin(), stop);
  if (text.size() == longest_line) {
    throw argument_error(detail::concat(quote_line(line, text), " must be one number, in under ",
                                        longest_line, " bytes"));
  }
  rest.remove_prefix(text.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
  if (stop != ahead.end() && *stop == '\0') refuse_binary();
  return text;
}

/// Gives `take` each number and the line that it is on.
template <class Take>
void for_each_number(const storage& file, const progress& on_progress, Take take) {
  std::string_view rest = file.text();
  // Binary data may well have a line end before its first zero.
  if (rest.substr(0, most_bytes_held).find('\0') != std::string_view::npos) refuse_binary();
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());

  bool is_first = true;
  std::string_view lone_header;
  std::size_t header_line = 0;
  std::size_t released = 0;
  for (std::size_t line = 1; !rest.empty(); ++line) {
    const std::string_view cell = cell_of(take_line(rest, line));
    if (const std::size_t done = file.size() - rest.size(); done - released > most_bytes_held) {
      file.release();
      released = done;
      if (on_progress) on_progress(done, file.size());
    }
    if (cell.empty()) continue;
    if (const std::optional<number> value = parse_number(cell)) {
      take(*value, line);
      lone_header = {};
    } else if (is_first && could_be_header(cell)) {
      lone_header = cell;
      header_line = line;
    } else {
      refuse_line(line, cell);
    }
    is_first = false;
  }
  // With no samples after it, a line is more likely the wrong kind of file.
  if (!lone_header.empty()) refuse_line(header_line, lone_header);
}

template <class T>
array decode_text_as(const storage& file, const progress& on_progress) {
  constexpr std::size_t block_size = 65536;
  spool converted;
  std::vector<T> values;
  for_each_number(file, on_progress, [&](const number& value, std::size_t line) {
    values.push_back(value.visit([](auto held) { return static_cast<T>(held); }));
    if (is_written_as_integer(value) && value != values.back()) {
      throw argument_error(
          detail::concat("line ", line, ": ", value,
                         " would be rounded, as other lines make the samples float64"));
    }
    if (values.size() == block_size) {
      converted.append(bytes_of(values));
      values.clear();
    }
  });
  converted.append(bytes_of(values));
  return {scalar_type_of<T>, std::move(converted).finish()};
}

/// Text is read twice, first for its type, and each pass is half of the job.
progress half_of(const progress& whole, std::uint64_t passes_done) {
  return [&whole, passes_done](std::uint64_t done, std::uint64_t total) {
    if (whole) whole(passes_done * total + done, 2 * total);
  };
}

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

std::vector<number> decode_numbers(const storage& file) {
  std::vector<number> values;
  for_each_number(file, {}, [&](const number& value, std::size_t) { values.push_back(value); });
  return values;
}

std::size_t count_numbers(const storage& file) {
  std::size_t count = 0;
  for_each_number(file, {}, [&](const number&, std::size_t) { ++count; });
  return count;
}

array decode_text(const storage& file, const progress& on_progress) {
  bool fits_signed = true;
  bool fits_unsigned = true;
  bool is_empty = true;
  for_each_number(file, half_of(on_progress, 0), [&](const number& value, std::size_t) {
    const bool is_integer = is_written_as_integer(value);
    fits_signed = fits_signed && is_integer && value <= std::numeric_limits<std::int64_t>::max();
    is_empty = false;
    fits_unsigned = fits_unsigned && is_integer && value >= 0;
  });
  if (is_empty) return {scalar_type::float64};
  const progress second_half = half_of(on_progress, 1);
  if (fits_signed) return decode_text_as<std::int64_t>(file, second_half);
  return fits_unsigned ? decode_text_as<std::uint64_t>(file, second_half)
                       : decode_text_as<double>(file, second_half);
}

}  // namespace histocl::files
