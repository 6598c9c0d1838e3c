#include <algorithm>
#include <array>

#include <cli/show/svg/canvas.hpp>

namespace histocl::cli::show {
namespace {

constexpr std::size_t colour_levels = 101;

/// Red, green and blue at even steps from the lowest value to the highest.
using palette = std::array<std::array<double, 3>, 5>;
constexpr palette dark_to_bright = {
    {{48, 18, 92}, {52, 84, 150}, {30, 148, 144}, {110, 200, 96}, {252, 230, 60}}};
/// Its middle is not white, which is for cells with no sample.
constexpr palette blue_to_red = {
    {{24, 68, 150}, {104, 160, 214}, {226, 224, 220}, {232, 134, 100}, {164, 24, 36}}};

std::string level_colour(const palette& stops, std::size_t level) {
  const double place = static_cast<double>(level * (stops.size() - 1)) / (colour_levels - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto part = [&](std::size_t index) {
    return std::lround(std::lerp(stops[below][index], stops[below + 1][index],
                                 place - static_cast<double>(below)));
  };
  return detail::concat("rgb(", part(0), ",", part(1), ",", part(2), ")");
}

/// On whole pixels, so that no seam shows between neighbours.
std::string square(const box& area) {
  const long left = std::lround(area.left);
  const long top = std::lround(area.top);
  const long width = std::max(std::lround(area.right) - left, 1L);
  const long height = std::max(std::lround(area.bottom) - top, 1L);
  return detail::concat("M", left, " ", top, "h", width, "v", height, "h", -width, "z");
}

/// One path for each colour keeps the file small.
void fill_levels(canvas& sheet, const std::vector<std::string>& squares, const palette& stops) {
  for (std::size_t level = 0; level < colour_levels; ++level) {
    if (squares[level].empty()) continue;
    sheet.path(squares[level], detail::concat(R"(fill=")", level_colour(stops, level),
                                              R"(" shape-rendering="crispEdges")"));
  }
}

std::vector<std::string> cell_squares(const box& frame, const figure& drawn, const ruler& rows,
                                      value_span span) {
  std::vector<std::string> squares(colour_levels);
  const double* next = drawn.series.front().values.data();
  for (const cell& row : rows.cells()) {
    for (const cell& column : drawn.columns.cells()) {
      const double value = *next++;
      if (std::isnan(value)) continue;
      squares[std::lround(span.share_of(value) * (colour_levels - 1))] +=
          square({frame.x_at(column.from), frame.y_at(row.to), frame.x_at(column.to),
                  frame.y_at(row.from)});
    }
  }
  return squares;
}

std::vector<std::string> colour_bar_squares(const box& bar) {
  std::vector<std::string> squares;
  const auto y_of = [&](std::size_t level) {
    return bar.y_at(static_cast<double>(level) / colour_levels);
  };
  squares.reserve(colour_levels);
  for (std::size_t level = 0; level < colour_levels; ++level) {
    squares.push_back(square({bar.left, y_of(level + 1), bar.right, y_of(level)}));
  }
  return squares;
}

}  // namespace

void draw_heat_map(canvas& sheet, const box& area, const figure& drawn, const ruler& rows) {
  value_span span = span_of(drawn);
  const bool has_both_signs = span.lo < 0 && span.hi > 0;
  if (has_both_signs) span = {std::min(span.lo, -span.hi), std::max(span.hi, -span.lo)};
  const palette& stops = has_both_signs ? blue_to_red : dark_to_bright;
  const std::vector<tick> colour_ticks = value_ticks(span, value_step(drawn, span));
  const std::vector<tick> row_ticks = rows.ticks(10);

  const double bar_right = std::round(area.right - 28 - text_width(colour_ticks));
  const box frame = {std::round(area.left + 28 + text_width(row_ticks)), area.top, bar_right - 48,
                     area.bottom - 44};
  const box bar = {bar_right - 18, frame.top, bar_right, frame.bottom};
  fill_levels(sheet, cell_squares(frame, drawn, rows, span), stops);
  fill_levels(sheet, colour_bar_squares(bar), stops);
  for (const box& outlined : {frame, bar}) {
    sheet.rectangle(outlined, "none", detail::concat(R"( stroke=")", ink, "\""));
  }

  sheet.bottom_scale(frame, drawn.columns);
  for (const tick& each : row_ticks) {
    const double y = frame.y_at(each.place);
    sheet.line(frame.left - 5, y, frame.left, y, ink);
    sheet.label(frame.left - 8, y + 4, "end", each.text);
  }
  sheet.side_label(area.left + 8, frame, rows.name());
  for (const tick& each : colour_ticks) {
    const double y = bar.y_at(each.place);
    sheet.line(bar.right, y, bar.right + 5, y, ink);
    sheet.label(bar.right + 8, y + 4, "start", each.text);
  }
  sheet.side_label(area.right, bar, drawn.quantity);
}

}  // namespace histocl::cli::show
