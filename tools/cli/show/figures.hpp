#pragma once

// Chooses what to draw of a histogram. The terminal and SVG draw the same figures.

#include <optional>
#include <string>
#include <vector>

#include <cli/show/report.hpp>
#include <cli/show/ruler.hpp>

namespace histocl::cli::show {

struct series {
  std::string name;
  /// One for each cell. In a heat map they go row by row, and a cell with no sample is NaN.
  std::vector<double> values;
};

/// Bars for a few series or, with rows, a heat map of one.
struct figure {
  /// Such as "samples" or "mean of pt.npy".
  std::string quantity;
  /// Which segment and channel, unless the series or the rows tell.
  std::string part;
  ruler columns;
  std::optional<ruler> rows;
  std::vector<show::series> series = {};
};

struct figure_limits {
  std::size_t figures, bars, columns, rows;
};

struct gallery {
  std::vector<figure> figures;
  /// The samples and bins of the whole result.
  std::string summary;
  /// Says how many figures there was no room for, if any.
  std::string omission;
};

gallery make_gallery(const report& result, const figure_limits& limits);

struct value_span {
  double lo, hi;

  double share_of(double value) const { return std::clamp((value - lo) / (hi - lo), 0.0, 1.0); }
};

/// The finite values of a figure and, for bars, zero. It is never empty, and its width is finite.
value_span span_of(const figure& drawn);

}  // namespace histocl::cli::show
