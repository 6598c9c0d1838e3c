#include <cli/show/labels.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

#include <files/parse_whole.hpp>
#include <files/system.hpp>

namespace histocl::cli::show {
namespace {

/// A hundredth of the narrower bar beside this edge, so that labels are short yet differ.
double tolerance_at(const std::vector<number>& edges, std::size_t index, std::size_t step) {
  const double edge = edges[index].to_double();
  double narrowest = std::numeric_limits<double>::infinity();
  for (const std::size_t other :
       {index - std::min(step, index), std::min(index + step, edges.size() - 1)}) {
    const double width = std::abs(edges[other].to_double() - edge);
    if (width > 0) narrowest = std::min(narrowest, width);
  }
  return std::isfinite(narrowest) ? narrowest / 100 : 0;
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::string bins_text(const report& result) {
  if (!result.channels_share_axes()) return counted(result.channels(), "channel");
  std::string text = result.channels() > 1 ? counted(result.channels(), "channel") + " of " : "";
  if (result.dimensions == 1) return text + counted(result.axes.front().bins, "bin");
  std::vector<std::string> sides;
  sides.reserve(result.dimensions);
  for (const dimension& axis : result.axes) sides.push_back(with_commas(axis.bins));
  return detail::concat(text, joined(sides, " × "), " bins");
}

}  // namespace

std::string with_commas(std::uint64_t value) {
  if (value < 1000) return detail::concat(value);
  return detail::concat(with_commas(value / 1000), ",",
                        detail::concat(1000 + value % 1000).substr(1));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return detail::concat(with_commas(count), " ", noun, count == 1 ? "" : "s");
}

std::string short_text(const number& value, double tolerance) {
  const double exact = value.to_double();
  if (exact == 0) return "0";
  // Edges that are short as they stand, and integers, are shown in full.
  std::string full = to_string(value);
  if (full.size() <= 6 || value.visit([]<class T>(T) { return std::is_integral_v<T>; }))
    return full;
  for (int digits = 3; digits < 17; ++digits) {
    std::array<char, 32> text{};
    const char* const end = std::to_chars(text.data(), text.data() + text.size(), exact,
                                          std::chars_format::scientific, digits - 1)
                                .ptr;
    const double rounded = files::parse_whole<double>({text.data(), end}).value_or(0);
    if (std::abs(rounded - exact) <= tolerance) return detail::concat(rounded);
  }
  return full;
}

std::string value_text(double value) {
  if (std::isnan(value)) return "-";
  const double size = std::abs(value);
  const bool looks_whole = size < 0x1p53 && (size >= 1e4 || size == std::floor(size));
  if (!looks_whole) return short_text(value, size * 1e-4);
  return detail::concat(value < 0 ? "-" : "", with_commas(std::llround(size)));
}

std::string edge_text(const dimension& axis, std::size_t edge, std::size_t step) {
  return short_text(axis.edges[edge], tolerance_at(axis.edges, edge, step));
}

std::string summary(const report& result, const std::string& remark) {
  std::string text = counted(result.samples, "sample") + " in ";
  if (result.segments) text += counted(*result.segments, "segment") + " of ";
  text += joined({bins_text(result), remark});
  if (result.dropped > 0) text += detail::concat("; ", with_commas(result.dropped), " dropped");
  return text;
}

std::string left_out_of_quantiles(const report& result) {
  if (result.quantile_levels.empty() || result.dropped == 0) return {};
  return detail::concat("the quantiles leave out ", counted(result.dropped, "dropped sample"),
                        "; --outside flow keeps any that lie outside the axis");
}

std::string channel_label(const report& result, std::size_t channel) {
  if (result.channels() == 1) return "";
  const std::string& name = result.channel_names[channel];
  return std::isdigit(name.front()) != 0 ? "channel " + name : name;
}

std::string segment_label(const report& result, std::size_t segment) {
  return result.segments ? detail::concat("segment ", segment) : "";
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty() && !part.empty()) text += separator;
    text += part;
  }
  return text;
}

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

std::string right_aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width, width_of(text)), ' ') + text;
}

std::string shortened(std::string text, std::size_t width) {
  if (width_of(text) <= width) return text;
  while (width_of(text) >= width) text.pop_back();
  return text + "…";
}

std::size_t terminal_width() {
  const std::size_t columns = files::terminal_columns();
  return columns > 0 ? columns : 80;
}

}  // namespace histocl::cli::show
