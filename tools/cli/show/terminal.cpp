// Draws figures with block characters.

#include <algorithm>
#include <array>
#include <cmath>

#include <cli/show/figures.hpp>
#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>

namespace histocl::cli::show {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

std::string left_aligned(const std::string& text, std::size_t width) {
  return text + std::string(width - std::min(width, width_of(text)), ' ');
}

std::string as_line(const std::string& text) {
  return text.substr(0, text.find_last_not_of(' ') + 1) + "\n";
}

std::size_t widest(const std::vector<std::string>& texts) {
  std::size_t width = 0;
  for (const std::string& text : texts) width = std::max(width, width_of(text));
  return width;
}

/// The columns that a terminal has left after `used`, but at least `least`.
std::size_t room_after(std::size_t used, std::size_t least) {
  return std::max(terminal_width(), used + least) - used;
}

/// From zero to `value`. Any value but zero shows, to an eighth of a character if it is positive.
std::string blocks(double value, value_span span, std::size_t width) {
  constexpr std::array partial = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (value == 0 || !std::isfinite(value)) return "";
  const auto characters = static_cast<double>(width - (span.lo < 0 ? 1 : 0));
  const double length = std::abs(span.share_of(value) - span.share_of(0)) * characters;
  const auto zero = static_cast<std::size_t>(std::ceil(span.share_of(0) * characters));
  if (value < 0) return right_aligned(repeated("█", std::max(std::lround(length), 1L)), zero);
  const std::size_t eighths = std::max(std::lround(length * 8), 1L);
  return detail::concat(std::string(zero, ' '), repeated("█", eighths / 8),
                        partial.at(eighths % 8));
}

/// A row for each cell, with the series side by side.
std::string bar_rows(const figure& drawn) {
  const std::vector<std::string> labels = drawn.columns.labels();
  const std::size_t label_width = widest(labels);
  std::size_t value_width = 0;
  for (const series& each : drawn.series) {
    for (const double value : each.values) {
      value_width = std::max(value_width, value_text(value).size());
    }
  }
  const std::size_t count = drawn.series.size();
  const std::size_t room =
      room_after(label_width + count * (value_width + 4) + 1, 4 * count) / count;
  const value_span span = span_of(drawn);

  std::string text;
  if (count > 1) {
    std::string line(label_width, ' ');
    for (const series& each : drawn.series) {
      line += left_aligned("  " + each.name, value_width + 4 + room);
    }
    text += as_line(line);
  }
  for (std::size_t row = 0; row < labels.size(); ++row) {
    if (drawn.columns.cells()[row].is_void) continue;
    std::string line = right_aligned(labels[row], label_width);
    for (const series& each : drawn.series) {
      line += detail::concat("  ", right_aligned(value_text(each.values[row]), value_width), "  ",
                             left_aligned(blocks(each.values[row], span, room), room));
    }
    text += as_line(line);
  }
  return text;
}

/// The bottom of a map's frame, and under it the values at which cells start.
std::string column_scale(const ruler& columns, std::size_t indent, std::size_t cell_width) {
  const std::vector<cell>& cells = columns.cells();
  const std::size_t stride = detail::divide_up(columns.longest_number() + 3, cell_width);
  const bool has_flow = cells.front().is_flow;
  std::string frame = std::string(indent, ' ') + "└";
  std::string values;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::size_t column = indent + 1 + index * cell_width;
    const bool is_marked = !cells[index].is_flow && (index - (has_flow ? 1 : 0)) % stride == 0;
    if (is_marked) values = left_aligned(values, column) + cells[index].low;
    frame += cells[index].is_flow ? repeated(index == 0 ? "<" : ">", cell_width)
                                  : (is_marked ? "┬" : "─") + repeated("─", cell_width - 1);
  }
  return detail::concat(frame, "\n", values, "\n");
}

std::string shaded_map(const figure& drawn, const ruler& rows) {
  constexpr std::array shades = {"·", "░", "▒", "▓", "█"};
  constexpr auto levels = static_cast<double>(shades.size());
  const std::vector<std::string> labels = rows.labels();
  const std::size_t indent = widest(labels) + 1;
  const std::size_t columns = drawn.columns.cells().size();
  const std::size_t cell_width =
      std::min<std::size_t>(room_after(indent + 2, columns) / columns, 8);
  const value_span span = span_of(drawn);

  std::string text = printable(rows.name()) + "\n";
  for (std::size_t row = labels.size(); row-- > 0;) {
    if (rows.cells()[row].is_void) continue;
    std::string line = right_aligned(labels[row], indent - 1) + " │";
    for (std::size_t column = 0; column < columns; ++column) {
      const double value = drawn.series.front().values[row * columns + column];
      const double level = std::min(span.share_of(value) * levels, levels - 1);
      line += repeated(std::isnan(value) ? " " : shades.at(static_cast<std::size_t>(level)),
                       cell_width);
    }
    text += as_line(line);
  }
  text += column_scale(drawn.columns, indent, cell_width);
  text +=
      as_line(right_aligned(printable(drawn.columns.name()), indent + 1 + columns * cell_width));

  std::string legend = value_text(span.lo);
  for (std::size_t level = 0; level < shades.size(); ++level) {
    const double top = std::lerp(span.lo, span.hi, static_cast<double>(level + 1) / levels);
    legend += detail::concat(" ", repeated(shades.at(level), 2), " ", value_text(top));
  }
  return detail::concat(text, printable(drawn.quantity), ": ", legend, "\n");
}

/// With no more digits than its interval warrants.
std::string estimate_text(double value, std::pair<double, double> interval) {
  if (std::isnan(value)) return "-";
  const auto [low, high] = interval;
  const double tolerance = std::isfinite(high - low) ? (high - low) / 1000 : std::abs(value) * 1e-7;
  const auto text = [&](double each) {
    return std::isinf(each) ? detail::concat(each) : short_text(each, tolerance);
  };
  return detail::concat(text(value), " (between ", text(low), " and ", text(high), ")");
}

std::string quantile_lines(const report& result) {
  constexpr std::size_t most_lines = 16;
  const std::size_t parts = result.segments.value_or(1) * result.channels();
  std::string text;
  for (std::size_t part = 0; part < std::min(parts, most_lines); ++part) {
    const std::size_t segment = part / result.channels();
    const std::size_t channel = part % result.channels();
    std::vector<std::string> entries;
    for (const double level : result.quantile_levels) {
      const std::size_t index = result.first_quantile(segment, channel) + entries.size();
      entries.push_back(detail::concat(
          level, " at ", estimate_text(result.quantiles[index], result.quantile_intervals[index])));
    }
    text += detail::concat(
        joined({"quantiles", segment_label(result, segment), channel_label(result, channel)}), ": ",
        joined(entries), "\n");
  }
  if (result.dropped > 0) text += left_out_of_quantiles(result) + "\n";
  if (parts <= most_lines) return text;
  return detail::concat(text, "Not shown: ", counted(parts - most_lines, "more line"),
                        ". JSON and CSV hold every quantile.\n");
}

}  // namespace

std::string terminal(const report& result) {
  const gallery shown =
      make_gallery(result, {.figures = 8, .bars = 64, .columns = room_after(24, 16), .rows = 32});
  std::string text = detail::concat(printable(result.title), ": ", shown.summary, "\n");
  for (const figure& each : shown.figures) {
    const bool names_quantity = !each.rows && result.featured != std::vector{measure::count};
    const std::string caption = joined({names_quantity ? each.quantity : "", each.part});
    if (shown.figures.size() > 1) text += "\n";
    if (!caption.empty()) text += printable(caption) + "\n";
    text += each.rows ? shaded_map(each, *each.rows) : bar_rows(each);
  }
  if (!shown.omission.empty()) text += detail::concat("\n", shown.omission, "\n");
  if (!result.quantile_levels.empty()) text += quantile_lines(result);
  return text;
}

}  // namespace histocl::cli::show
