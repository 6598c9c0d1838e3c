#pragma once

// SVG's shapes, and the plots that are made of them.

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include <cli/show/figures.hpp>

namespace histocl::cli::show {

inline constexpr double character_width = 7.5;
inline constexpr std::string_view ink = "#333";

/// In pixels, from the top left of the page.
struct box {
  double left, top, right, bottom;

  double x_at(double share) const { return std::lerp(left, right, share); }
  double y_at(double share) const { return std::lerp(bottom, top, share); }
};

/// To a hundredth, which keeps files short.
inline double pixels(double value) { return std::round(value * 100) / 100; }

/// What the longest of these ticks' texts needs.
double text_width(const std::vector<tick>& ticks);

/// Ticks at the multiples of `step`.
std::vector<tick> value_ticks(value_span span, double step);

/// Round, and at least 1 if all the values are whole.
double value_step(const figure& drawn, value_span span);

class canvas {
 public:
  void rectangle(const box& area, std::string_view colour, std::string_view style = "");
  void line(double x1, double y1, double x2, double y2, std::string_view colour);
  void path(const std::string& steps, const std::string& style);
  void label(double x, double y, std::string_view anchor, const std::string& text,
             std::string_view style = "");
  /// Reads upwards, and is centred on the side of `plot`.
  void side_label(double x, const box& plot, const std::string& text);

  /// The ticks and the name of the axis under a plot.
  void bottom_scale(const box& plot, const ruler& columns);

  std::string page(double width, double height) const;

 private:
  std::string shapes_;
};

/// Both keep their labels inside `area`.
void draw_bars(canvas& sheet, const box& area, const figure& drawn);
void draw_heat_map(canvas& sheet, const box& area, const figure& drawn, const ruler& rows);

}  // namespace histocl::cli::show
