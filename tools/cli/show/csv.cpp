// A row for each bin. Columns are numbered and not named after files, so that no cell needs quotes
// and a spreadsheet finds no formula.

#include <cmath>

#include <cli/show/show.hpp>

namespace histocl::cli::show {
namespace {

/// Channels with their own axes may need both for one dimension.
struct axis_columns {
  bool has_bin = false, has_edges = false;
};

std::vector<axis_columns> axis_columns_of(const report& result) {
  std::vector<axis_columns> columns(result.dimensions);
  for (std::size_t index = 0; index < result.axes.size(); ++index) {
    axis_columns& needed = columns[index % result.dimensions];
    (result.axes[index].edges.empty() ? needed.has_bin : needed.has_edges) = true;
  }
  return columns;
}

std::string numbered(std::string_view name, std::size_t index, std::size_t count) {
  return count == 1 ? detail::concat(name, ",") : detail::concat(name, "_", index, ",");
}

std::string csv_header(const report& result, const std::vector<axis_columns>& axes) {
  std::string text =
      detail::concat(result.segments ? "segment," : "", result.channels() > 1 ? "channel," : "");
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].has_bin) text += numbered("bin", axis, axes.size());
    if (axes[axis].has_edges) {
      text += numbered("low", axis, axes.size()) + numbered("high", axis, axes.size());
    }
  }
  for (const quantity& each : result.quantities) {
    for (std::size_t weight = 0; weight < each.columns.size(); ++weight) {
      text += numbered(names_of(each.kind).csv, weight, each.columns.size());
    }
  }
  for (const double level : result.quantile_levels) text += detail::concat("quantile_", level, ",");
  text.back() = '\n';
  return text;
}

std::string csv_number(const number& value) {
  return std::isnan(value.to_double()) ? "nan," : detail::concat(value, ",");
}

std::string bin_cell(const dimension& axis, std::size_t slot) {
  if (axis.is_flow(slot)) return slot == 0 ? "below," : "above,";
  return axis.name_of(axis.bin_of(slot)) + ",";
}

std::string edge_cells(const dimension& axis, std::size_t slot) {
  const std::vector<number>& edges = axis.edges;
  if (edges.empty()) return ",,";
  if (axis.is_flow(slot)) {
    return slot == 0 ? detail::concat("-inf,", edges.front(), ",")
                     : detail::concat(edges.back(), ",inf,");
  }
  return csv_number(edges[axis.bin_of(slot)]) + csv_number(edges[axis.bin_of(slot) + 1]);
}

}  // namespace

std::string csv(const report& result) {
  const std::vector<axis_columns> columns = axis_columns_of(result);
  std::string text = csv_header(result, columns);
  for (std::size_t part = 0; part < result.segments.value_or(1) * result.channels(); ++part) {
    const std::size_t segment = part / result.channels();
    const std::size_t channel = part % result.channels();
    const auto add_row = [&](std::size_t index, const std::vector<std::size_t>& slots) {
      if (result.segments) text += detail::concat(segment, ",");
      if (result.channels() > 1) text += result.channel_names[channel] + ",";
      for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        if (columns[axis].has_bin) text += bin_cell(result.axes_of(channel)[axis], slots[axis]);
        if (columns[axis].has_edges) text += edge_cells(result.axes_of(channel)[axis], slots[axis]);
      }
      for (const quantity& each : result.quantities) {
        for (const files::array& values : each.columns) text += csv_number(values[index]);
      }
      for (const double value : result.quantiles_of(segment, channel)) text += csv_number(value);
      text.back() = '\n';
    };
    result.for_each_bin(segment, channel, add_row);
  }
  return text;
}

}  // namespace histocl::cli::show
