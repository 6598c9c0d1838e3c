#include <cli/axis_choice.hpp>

#include <cmath>
#include <filesystem>
#include <limits>
#include <utility>

#include <boost/algorithm/string/split.hpp>

#include <files/formats.hpp>
#include <files/read.hpp>
#include <histocl/axis/kinds.hpp>

namespace histocl::cli {
namespace {

number number_from(std::string_view flag, std::string_view text) {
  if (const std::optional<number> value = files::parse_number(detail::trim(text))) return *value;
  throw argument_error(detail::concat(flag, ": '", text, "' is not a number that a double or a ",
                                      "64-bit integer can hold"));
}

std::vector<number> edges_from(const std::string& list_or_file) {
  std::error_code too_long;
  const bool is_list =
      list_or_file.find(',') != std::string::npos || files::parse_number(list_or_file);
  if (!is_list || std::filesystem::exists(list_or_file, too_long)) {
    return files::read_numbers(list_or_file);
  }
  std::vector<std::string> words;
  boost::split(words, list_or_file, [](char c) { return c == ','; });
  std::vector<number> edges;
  edges.reserve(words.size());
  for (const std::string& word : words) edges.push_back(number_from("--edges", word));
  return edges;
}

outside rule_named(const std::string& name) {
  for (const outside rule : {outside::flow, outside::clamp, outside::wrap}) {
    if (name == to_string(rule)) return rule;
  }
  return outside::drop;
}

/// A range around one value: half a unit each way as in NumPy, or more where that is too little.
std::pair<number, number> range_around(const number& value) {
  constexpr double largest = std::numeric_limits<double>::max();
  const double middle = value.to_double();
  return {std::min(middle - 0.5, std::nextafter(middle, -largest)),
          std::max(middle + 0.5, std::nextafter(middle, largest))};
}

std::pair<number, number> finite_range(const files::array& samples) {
  std::optional<std::pair<number, number>> range;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const number sample = samples[i];
    if (!std::isfinite(sample.to_double())) continue;
    if (!range) range = {sample, sample};
    if (sample < range->first) range->first = sample;
    if (sample > range->second) range->second = sample;
  }
  if (!range) return {0, 1};
  return range->first == range->second ? range_around(range->first) : *range;
}

}  // namespace

axis choose_axis(const axis_flags& flags, const files::array& samples) {
  axis_options rules{flags.closed, rule_named(flags.outside)};
  const auto bins = [&](std::int64_t fallback) {
    return static_cast<std::size_t>(flags.bins.value_or(fallback));
  };
  if (flags.edges) return variable(edges_from(*flags.edges), rules);
  if (flags.top_bits) return top_bits(bins(0), flags.top_bits, rules);
  if (flags.range.size() > 2) throw argument_error("--range must be given once");
  if (!flags.range.empty()) {
    return regular(bins(64), number_from("--range", flags.range.at(0)),
                   number_from("--range", flags.range.at(1)), rules);
  }
  if (size_of(samples.type) == 1) {
    const int lowest = is_signed(samples.type) ? -128 : 0;
    return regular(bins(256), lowest, lowest + 256, rules);
  }
  if (rules.outside == outside::wrap) throw argument_error("--outside wrap needs --range");
  rules.closed = true;
  const auto [lo, hi] = finite_range(samples);
  return regular(bins(64), lo, hi, rules);
}

}  // namespace histocl::cli
