#include <cli/describe.hpp>

#include <filesystem>
#include <numeric>

#include <cli/show/labels.hpp>
#include <files/read.hpp>
#include <histocl/result/derived.hpp>

namespace histocl::cli {
namespace {

std::vector<std::string> short_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths)
    names.push_back(std::filesystem::path(files::name_of(path)).filename());
  return names;
}

/// Such as "red", where a coordinate is one of a file's several columns.
std::string column_label(const sample_file& file, const coordinate& values) {
  if (file.columns == 1 || values.columns.front() != values.columns.back()) return "";
  return detail::concat(file.values.is_image ? "" : "column ",
                        file.column_name(values.columns.front()));
}

std::vector<std::string> channel_names(const inputs& data) {
  const sample_file& widest = data.widest_file();
  std::vector<std::string> names(data.channels());
  for (std::size_t channel = 0; channel < names.size(); ++channel)
    names[channel] = widest.column_name(widest.chosen[channel]);
  return names;
}

}  // namespace

show::report describe(const inputs& data, const options& given, const std::vector<axis>& axes,
                      const std::vector<std::uint64_t>& counts) {
  const std::vector<std::string> file_names = short_names(given.inputs);
  show::report made;
  made.title = show::joined(file_names);
  made.dimensions = data.coordinates.size();
  for (const axis& each : axes) {
    const std::size_t dimension = made.axes.size() % made.dimensions;
    const coordinate& values = data.coordinates[dimension];
    made.axes.push_back({.name = show::joined({file_names[values.file],
                                               column_label(data.files[values.file], values)}),
                         .bins = each.bins(),
                         .edges = each.edges(data.type_of(dimension)),
                         .has_flow = each.options().outside == outside::flow,
                         .is_closed = each.options().closed,
                         .is_even = each.kind() != axis_kind::variable});
    if (given.density) made.axes.back().widths = detail::widths_of(each, data.type_of(dimension));
  }

  made.channel_names = channel_names(data);
  made.channel_offsets = {0};
  for (std::size_t channel = 0; channel < made.channels(); ++channel) {
    std::size_t slots = 1;
    for (const show::dimension& each : made.axes_of(channel)) slots *= each.slots();
    made.channel_offsets.push_back(made.channel_offsets.back() + slots);
  }
  made.segments = data.segments;
  made.weight_names = short_names(given.weights);

  made.quantities.push_back({show::measure::count, {files::array::of(counts)}});
  made.samples = data.items * data.channels();
  made.dropped = made.samples - std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  return made;
}

}  // namespace histocl::cli
