#include <cli/show/bars.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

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

}  // namespace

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
    double rounded = 0;
    std::from_chars(text.data(), end, rounded);
    if (std::abs(rounded - exact) <= tolerance) return detail::concat(rounded);
  }
  return full;
}

std::string with_commas(std::uint64_t value) {
  if (value < 1000) return detail::concat(value);
  return detail::concat(with_commas(value / 1000), ",",
                        detail::concat(1000 + value % 1000).substr(1));
}

std::vector<bar> make_bars(const binned& result, std::size_t limit) {
  const std::size_t step = detail::divide_up(result.bins(), limit);
  const auto edge = [&](std::size_t index) {
    return short_text(result.edges[index], tolerance_at(result.edges, index, step));
  };
  std::vector<bar> bars;
  for (std::size_t first = 0; first < result.bins(); first += step) {
    const std::size_t end = std::min(first + step, result.bins());
    std::uint64_t count = 0;
    for (std::size_t bin = first; bin < end; ++bin) count += result.count(bin);
    const bool has_edges = !result.edges.empty();
    bars.push_back({first, end, count, has_edges ? edge(first) : detail::concat(first),
                    has_edges ? edge(end) : detail::concat(end - 1)});
  }
  return bars;
}

std::string summary(const binned& result, const std::vector<bar>& bars) {
  const auto counted = [](std::uint64_t count, const char* noun) {
    return detail::concat(with_commas(count), " ", noun, count == 1 ? "" : "s");
  };
  std::string text = counted(result.samples, "sample") + " in " + counted(result.bins(), "bin");
  if (bars.front().end_bin > 1)
    text += ", shown " + with_commas(bars.front().end_bin) + " at a time";
  if (result.dropped() > 0) text += "; " + with_commas(result.dropped()) + " dropped";
  return text;
}

}  // namespace histocl::cli::show
