#include <algorithm>
#include <array>
#include <utility>

#include <cli/show/labels.hpp>
#include <cli/show/svg/canvas.hpp>

namespace histocl::cli::show {
namespace {

std::string_view colour_of(std::string_view name, std::size_t position) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> of_channels = {
      {{"red", "#d62f2f"},
       {"green", "#2a9440"},
       {"blue", "#2f62d6"},
       {"grey", "#555"},
       {"alpha", "#aaa"}}};
  for (const auto& [channel, colour] : of_channels) {
    if (name == channel) return colour;
  }
  return std::array{"#3b76af", "#e08214", "#7b4fa3", "#1b9e77"}.at(position);
}

/// Where the values of a figure lie on the page.
struct bar_plot {
  box frame;
  value_span span;

  /// Any finite value but zero shows.
  double y_of(double value) const {
    const double zero = frame.y_at(span.share_of(0));
    if (value == 0 || !std::isfinite(value)) return zero;
    const double y = frame.y_at(span.share_of(value));
    return value > 0 ? std::min(y, zero - 1) : std::max(y, zero + 1);
  }
};

void draw_columns(canvas& sheet, const bar_plot& plot, const figure& drawn) {
  const double zero = plot.y_of(0);
  const std::string_view colour = colour_of(drawn.part, 0);
  for (std::size_t index = 0; index < drawn.columns.cells().size(); ++index) {
    const cell& each = drawn.columns.cells()[index];
    const double y = plot.y_of(drawn.series.front().values[index]);
    if (y == zero) continue;
    const double from = plot.frame.x_at(each.from);
    const double to = plot.frame.x_at(each.to);
    // Wide bars stand apart; narrow ones would only look pale.
    const bool has_gap = to - from > 6;
    sheet.rectangle({from + (has_gap ? 0.5 : 0), std::min(y, zero), to + (has_gap ? -0.5 : 0.02),
                     std::max(y, zero)},
                    each.is_flow ? "#999" : colour,
                    has_gap ? "" : R"( shape-rendering="crispEdges")");
  }
}

/// Outlines, so that no series hides another, and their names above the plot.
void draw_outlines(canvas& sheet, const bar_plot& plot, const figure& drawn) {
  const double zero = pixels(plot.y_of(0));
  double legend_right = plot.frame.right;
  for (std::size_t position = drawn.series.size(); position-- > 0;) {
    const series& each = drawn.series[position];
    std::string steps = detail::concat("M", pixels(plot.frame.left), " ", zero);
    double reached = 0;
    for (std::size_t index = 0; index < each.values.size(); ++index) {
      const cell& next = drawn.columns.cells()[index];
      if (next.from > reached)
        steps += detail::concat("V", zero, "H", pixels(plot.frame.x_at(next.from)));
      steps += detail::concat("V", pixels(plot.y_of(each.values[index])), "H",
                              pixels(plot.frame.x_at(next.to)));
      reached = next.to;
    }
    const std::string_view colour = colour_of(each.name, position);
    sheet.path(detail::concat(steps, "V", zero),
               detail::concat(R"(fill=")", colour, R"(" fill-opacity="0.15" stroke=")", colour,
                              R"(" stroke-width="1.3")"));

    const double name_left =
        legend_right - character_width * static_cast<double>(width_of(each.name));
    sheet.rectangle({name_left - 16, plot.frame.top - 20, name_left - 5, plot.frame.top - 9},
                    colour);
    sheet.label(name_left, plot.frame.top - 10, "start", each.name);
    legend_right = name_left - 28;
  }
}

}  // namespace

void draw_bars(canvas& sheet, const box& area, const figure& drawn) {
  const value_span values = span_of(drawn);
  const double step = value_step(drawn, values);
  const value_span span = {std::floor(values.lo / step) * step, std::ceil(values.hi / step) * step};
  const std::vector<tick> ticks = value_ticks(span, step);
  const box frame = {area.left + 28 + text_width(ticks), area.top, area.right - 20,
                     area.bottom - 44};

  for (const tick& each : ticks) {
    sheet.line(frame.left, frame.y_at(each.place), frame.right, frame.y_at(each.place), "#e2e2e2");
    sheet.label(frame.left - 8, frame.y_at(each.place) + 4, "end", each.text);
  }
  sheet.side_label(area.left + 8, frame, drawn.quantity);
  const bar_plot plot{frame, span};
  if (drawn.series.size() == 1) {
    draw_columns(sheet, plot, drawn);
  } else {
    draw_outlines(sheet, plot, drawn);
  }
  sheet.line(frame.left, plot.y_of(0), frame.right, plot.y_of(0), ink);
  sheet.bottom_scale(frame, drawn.columns);
}

}  // namespace histocl::cli::show
