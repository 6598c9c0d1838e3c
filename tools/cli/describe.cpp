#include <cli/describe.hpp>

#include <filesystem>
#include <numeric>

#include <cli/show/labels.hpp>
#include <files/read.hpp>
#include <histocl/result/derived.hpp>

namespace histocl::cli {
namespace {

std::string short_name(const sample_file& file) {
  return std::filesystem::path(files::name_of(file.path)).filename().string();
}

/// A column goes by its own name.
std::vector<std::string> short_names(const std::vector<sample_file>& read) {
  std::vector<std::string> names;
  names.reserve(read.size());
  for (const sample_file& file : read)
    names.push_back(file.name.empty() ? short_name(file) : file.name);
  return names;
}

/// Such as "x.npy, y.npy" or "table.csv: mass, height".
std::string title_of(const std::vector<sample_file>& read) {
  std::vector<std::string> parts = short_names(read);
  for (std::size_t index = 0; index < read.size(); ++index) {
    const bool starts_file = index == 0 || read[index].path != read[index - 1].path;
    if (starts_file && !read[index].name.empty())
      parts[index].insert(0, short_name(read[index]) + ": ");
  }
  return show::joined(parts);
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

/// The bin for all other samples is shown as one like the rest.
void name_categories(show::dimension& shown, const axis& bins) {
  for (const number& value : bins.categories()) shown.names.push_back(to_string(value));
  shown.names.resize(bins.extent(), "other");
  shown.bins = bins.extent();
  shown.has_flow = false;
}

}  // namespace

show::report describe(const inputs& data, const options& given, const std::vector<axis>& axes,
                      const std::vector<std::uint64_t>& counts) {
  const std::vector<std::string> file_names = short_names(data.files);
  show::report made;
  made.title = title_of(data.files);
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
                         .is_even = !detail::has_listed_edges(each.kind())});
    if (each.kind() == axis_kind::category) name_categories(made.axes.back(), each);
    if (given.density) made.axes.back().widths = detail::widths_of(each, data.type_of(dimension));
  }

  made.channel_names = channel_names(data);
  made.channel_offsets = {0};
  for (std::size_t channel = 0; !axes.empty() && channel < made.channels(); ++channel) {
    std::size_t slots = 1;
    for (const show::dimension& each : made.axes_of(channel)) slots *= each.slots();
    made.channel_offsets.push_back(made.channel_offsets.back() + slots);
  }
  made.segments = data.segments;
  made.weight_names = short_names(data.weights);

  made.quantities.push_back({show::measure::count, {files::array::of(counts)}});
  made.samples = data.items * data.channels();
  made.dropped = made.samples - std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  return made;
}

}  // namespace histocl::cli
