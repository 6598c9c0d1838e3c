#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <cli/show/report.hpp>

namespace histocl::cli::show {

/// Neighbouring bins that are drawn as one, or one of the extra bins of `flow`.
struct cell {
  /// Its edges or, on an axis with none, its first and last bin. A flow cell's name is in both.
  std::string low, high;
  /// The share of a drawing that it covers. All bins are equally wide there, so that narrow and
  /// infinite ones can be seen too.
  double from, to;
  /// In the units of the axis.
  double width;
  bool is_flow = false, is_closed = false;
  /// Between equal edges, as integer samples may have, so that it can hold nothing.
  bool is_void = false;
};

struct tick {
  /// As a share of the drawing.
  double place;
  std::string text;
};

/// An axis cut down to the cells that a drawing has room for.
class ruler {
 public:
  ruler(const dimension& axis, std::size_t most_cells);
  /// For things that are named and not measured, such as channels.
  ruler(const std::string& name, const std::vector<std::string>& names, std::size_t most_cells);

  const std::string& name() const { return name_; }
  const std::vector<cell>& cells() const { return cells_; }
  std::size_t bins_per_cell() const { return step_; }
  std::size_t cell_of(std::size_t slot) const;

  /// Such as "[0, 0.5)" for each cell, with the numbers aligned.
  std::vector<std::string> labels() const;
  std::size_t longest_number() const;

  /// No more than `room` steps, at round values where the axis allows, and the flow cells.
  std::vector<tick> ticks(std::size_t room) const;

 private:
  double place_of(double share_of_bins) const;
  std::vector<tick> round_ticks(std::size_t room) const;
  std::vector<tick> cell_ticks(std::size_t room) const;

  std::string name_;
  std::size_t bins_, step_;
  bool has_flow_, has_edges_;
  /// The outer edges, if position is proportional to value and doubles can show it.
  std::optional<std::pair<double, double>> linear_range_;
  std::vector<cell> cells_;
};

/// 1, 2 or 5 times a power of ten, which cuts `span` into no more than `parts`.
double round_step(double span, double parts);

/// The multiples of `step` from `lo` to `hi`.
std::vector<double> multiples_between(double lo, double hi, double step);

}  // namespace histocl::cli::show
