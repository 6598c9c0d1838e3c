#include <cli/lists.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include <boost/algorithm/string/split.hpp>

#include <cli/notes.hpp>
#include <files/read.hpp>
#include <histocl/error.hpp>
#include <histocl/input/columns.hpp>

namespace histocl::cli {

std::vector<std::string> split(const std::string& list, char separator) {
  std::vector<std::string> words;
  boost::split(words, list, [separator](char c) { return c == separator; });
  for (std::string& word : words) word = std::string(detail::trim(word));
  return words;
}

number number_from(std::string_view flag, std::string_view text) {
  if (const std::optional<number> value = files::parse_number(detail::trim(text))) return *value;
  throw argument_error(detail::concat(flag, ": '", text, "' is not a number that a double or a ",
                                      "64-bit integer can hold"));
}

std::size_t whole_number_from(std::string_view flag, std::string_view text) {
  const std::optional<number> value = files::parse_number(detail::trim(text));
  if (value && is_whole_up_to(*value, std::numeric_limits<std::uint32_t>::max()))
    return to_size(*value);
  throw argument_error(
      detail::concat(flag, ": '", text, "' must be a whole number from 0 to 2^32 - 1"));
}

std::vector<number> numbers_from(std::string_view flag, const std::string& list_or_file,
                                 std::size_t most) {
  std::error_code too_long;
  const bool is_list =
      list_or_file.find(',') != std::string::npos || files::parse_number(list_or_file);
  if (!is_list || std::filesystem::exists(list_or_file, too_long)) {
    files::number_list read = files::read_numbers(list_or_file, most);
    notes.add(read.doubt);
    return std::move(read.values);
  }
  std::vector<number> values;
  for (const std::string& word : split(list_or_file)) values.push_back(number_from(flag, word));
  return values;
}

std::vector<double> shares_from(std::string_view flag, const std::string& list) {
  std::vector<double> shares;
  for (const std::string& word : split(list)) {
    const double share = number_from(flag, word).to_double();
    if (std::isnan(share) || share < 0 || share > 1)
      throw argument_error(detail::concat(flag, ": ", word, " must be from 0 to 1"));
    shares.push_back(share);
  }
  return shares;
}

std::vector<std::size_t> positions_from(std::string_view flag, const std::string& list,
                                        const std::vector<std::string>& names) {
  const auto position_of = [&](const std::string& word) -> std::size_t {
    const std::optional<number> value = files::parse_number(word);
    if (value && is_whole_up_to(*value, names.size() - 1)) return to_size(*value);
    const auto named = std::ranges::find(names, word);
    if (named != names.end()) return named - names.begin();
    throw argument_error(
        detail::concat(flag, ": there is no channel '", word, "' among 0 to ", names.size() - 1));
  };
  std::vector<std::size_t> positions;
  for (const std::string& word :
       split(list == "all" ? detail::concat("0-", names.size() - 1) : list)) {
    const std::size_t dash = word.find('-', 1);
    const std::size_t first = position_of(word.substr(0, dash));
    const std::size_t last = dash == std::string::npos ? first : position_of(word.substr(dash + 1));
    if (last < first) throw argument_error(detail::concat(flag, ": '", word, "' must ascend"));
    detail::require_column_count(detail::concat(flag, ": the number of channels"),
                                 positions.size() + last - first + 1);
    for (std::size_t position = first; position <= last; ++position) positions.push_back(position);
  }
  return positions;
}

void require_once_or_each(std::string_view flag, std::size_t uses, std::size_t count,
                          std::string_view things) {
  if (uses <= 1 || uses == count) return;
  throw argument_error(detail::concat(
      flag, " is given ", uses, " times; give it once",
      count > 1 ? detail::concat(", or once for each of the ", count, " ", things) : ""));
}

bool is_whole_up_to(const number& value, std::size_t most) {
  return value >= 0 && value <= most && std::floor(value.to_double()) == value.to_double();
}

std::size_t to_size(const number& whole) {
  return whole.visit([](auto held) { return static_cast<std::size_t>(held); });
}

}  // namespace histocl::cli
