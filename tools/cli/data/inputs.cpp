#include <cli/data/inputs.hpp>

#include <algorithm>
#include <array>

#include <cli/data/blank_lines.hpp>
#include <cli/data/file_reader.hpp>
#include <cli/lists.hpp>
#include <files/read.hpp>
#include <histocl/axis/axis_list.hpp>
#include <histocl/error.hpp>
#include <histocl/input/columns.hpp>

namespace histocl::cli {
namespace {

/// The first that has rows and columns, since a flat array may stand beside pixels.
const sample_file& shaping_file(const std::vector<sample_file>& read) {
  const auto found =
      std::ranges::find_if(read, [](const auto& each) { return each.values.shape.size() > 1; });
  return found == read.end() ? read.front() : *found;
}

/// How many values of an INPUT belong to each item.
std::size_t columns_in(const files::array& values, const options& given) {
  const std::vector<std::size_t>& shape = values.shape;
  if (values.is_image || !given.roi.empty()) return shape.size() == 3 ? shape[2] : 1;
  const bool is_table = (!given.channels.empty() || given.joint) && shape.size() > 1;
  return is_table ? shape.back() : 1;
}

/// Refuses `other` unless its items are those of `first`.
void require_match(const sample_file& first, const sample_file& other, const options& given) {
  const bool is_of_pixels = first.values.is_image || other.values.is_image || !given.roi.empty();
  const std::vector<std::size_t>& shape = first.values.shape;
  const bool has_sides = shape.size() > 1 && other.values.shape.size() > 1;
  if (is_of_pixels && has_sides &&
      !std::equal(shape.begin(), shape.begin() + 2, other.values.shape.begin())) {
    throw argument_error(detail::concat(other.label(), " has ", size_of_picture(other.values),
                                        " pixels, but ", first.label(), " has ",
                                        size_of_picture(first.values)));
  }
  if (other.items() != first.items()) {
    throw argument_error(detail::concat(other.label(), " has ", other.items(), " items, but ",
                                        first.label(), " has ", first.items(),
                                        blank_line_advice(first, other, given)));
  }
}

std::vector<sample_file> read_sample_files(const options& given, file_reader& reader) {
  require_once_or_each("--dtype", given.raw_types.size(), given.inputs.size(), "inputs");
  std::vector<sample_file> read;
  for (const std::string& path : given.inputs) {
    sample_file& added = read.emplace_back(reader.input(read.size()));
    added.columns = columns_in(added.values, given);
    if (added.columns == 0) throw argument_error(files::name_of(path) + ": it has no columns");
  }

  // Beside pixels or a table, an array with a value for each item is one column in any shape.
  const auto depth = [](const sample_file& file) { return file.values.shape.size(); };
  const std::size_t items = std::ranges::max_element(read, {}, depth)->items();
  for (sample_file& file : read) {
    if (items > 0 && file.values.size() == items && !file.values.is_image) file.columns = 1;
  }
  for (const sample_file& file : read) {
    detail::require_column_count(files::name_of(file.path) + ": the number of columns",
                                 file.columns);
    require_match(shaping_file(read), file, given);
  }
  return read;
}

void choose_columns(std::vector<sample_file>& read, const std::string& list) {
  const bool has_choice =
      std::ranges::any_of(read, [](const auto& each) { return each.columns > 1; });
  for (sample_file& file : read) {
    if (has_choice && file.columns == 1) continue;
    std::vector<std::string> names(file.columns);
    for (std::size_t column = 0; column < names.size(); ++column)
      names[column] = file.column_name(column);
    file.chosen = positions_from(files::name_of(file.path) + ": --channels",
                                 list.empty() ? "all" : list, names);
  }
}

std::vector<coordinate> coordinates_of(const inputs& data, bool is_joint) {
  const std::vector<sample_file>& read = data.files;
  const sample_file& widest = data.widest_file();
  std::vector<coordinate> coordinates;
  for (std::size_t index = 0; index < read.size(); ++index) {
    const std::vector<std::size_t>& chosen = read[index].chosen;
    if (is_joint) {
      for (const std::size_t column : chosen) coordinates.push_back({index, {column}});
    } else if (chosen.size() == 1) {
      // The first coordinate sets the number of channels; a later column serves all of them.
      coordinates.push_back(
          {index, std::vector(index == 0 ? widest.chosen.size() : 1, chosen.front())});
    } else if (chosen.size() == widest.chosen.size()) {
      coordinates.push_back({index, chosen});
    } else {
      throw argument_error(detail::concat(files::name_of(read[index].path), " has ", chosen.size(),
                                          " channels, but ", files::name_of(widest.path), " has ",
                                          widest.chosen.size(), "; choose some with --channels"));
    }
  }
  if (coordinates.size() > dimension_limit) {
    throw argument_error(detail::concat("a histogram has at most ", dimension_limit, " axes, not ",
                                        coordinates.size()));
  }
  return coordinates;
}

/// Whether a mask or weights have a value for each sample of `samples`, or of their region.
bool has_same_columns(const files::array& values, const sample_file& samples, std::size_t items) {
  const std::vector<std::size_t>& shape = values.shape;
  if (values.is_image) return shape[2] == samples.columns;
  if (shape.size() > 1 ? shape.back() != samples.columns : values.size() == items) return false;
  return values.size() == samples.values.size() ||
         (shape.size() == 3 && values.size() == items * samples.columns);
}

/// A mask or weights that are shaped like an INPUT give each channel its own column.
void take_columns(sample_file& read, const inputs& data, const options& given) {
  for (const sample_file& samples : data.files) {
    if (samples.columns == 1 || !has_same_columns(read.values, samples, data.items)) continue;
    if (given.joint && samples.chosen.size() > 1) {
      throw argument_error(detail::concat(files::name_of(read.path), ": it has ", samples.columns,
                                          " channels, but --joint takes one value for each item"));
    }
    read.columns = samples.columns;
    read.chosen = samples.chosen;
    return;
  }
  if (read.values.is_image && read.values.shape[2] > 1) {
    throw argument_error(detail::concat(
        files::name_of(read.path), ": it has ", read.values.shape[2],
        " channels, but a mask or weights must be grey, or have the channels of the samples"));
  }
}

void cut_down(sample_file& file, const picture_part& part) {
  file.values = cut_out(file.values, file.columns, part);
  if (file.is_present) file.is_present = cut_out(*file.is_present, file.columns, part);
}

/// A mask or weights, cut down to the region unless they are of its size already.
sample_file fit_to_items(sample_file read, const inputs& data, const options& given) {
  take_columns(read, data, given);
  const std::vector<std::size_t>& shape = read.values.shape;
  if (data.region && read.items() == data.items &&
      (shape.size() < 2 || shape[0] == data.region->height))
    return read;
  require_match(shaping_file(data.files), read, given);
  if (data.region) cut_down(read, *data.region);
  return read;
}

/// A mask's own missing values are zeros already.
void mask_missing_values(inputs& data) {
  for (const std::vector<sample_file>* list : {&data.files, &data.weights}) {
    for (const sample_file& file : *list) {
      if (!file.is_present) continue;
      sample_file& mask = data.masks.emplace_back(
          sample_file{{*file.is_present}, file.path, file.columns, file.chosen});
      if (data.region && list == &data.files) cut_down(mask, *data.region);
    }
  }
}

/// The library reads a region in place, but slices, a search and one column need evenly spaced
/// items.
void settle_region(inputs& data, const options& given) {
  const bool goes_by_channel = given.verb == command::group || given.verb == command::quantile ||
                               given.verb == command::unique;
  const bool needs_copy =
      given.verb == command::digitize || given.sorted || (goes_by_channel && data.channels() > 1);
  if (!data.region || !needs_copy) return;
  for (sample_file& file : data.files) cut_down(file, *data.region);
  data.region.reset();
}

std::vector<std::uint64_t> read_offsets(const std::string& list_or_file, std::size_t items) {
  std::vector<std::uint64_t> offsets;
  const auto refuse = [&](const auto&... cause) {
    throw argument_error(detail::concat("--segments ", list_or_file, ": ", cause...));
  };
  for (const number& offset : numbers_from("--segments", list_or_file, result_limit + 1)) {
    if (!is_whole_up_to(offset, items)) {
      refuse("offset ", offsets.size(), " (", offset, ") must be a whole number from 0 to ", items,
             ", the number of items");
    }
    if (!offsets.empty() && offset < offsets.back()) {
      refuse("offset ", offsets.size(), " (", offset, ") must not be below offset ",
             offsets.size() - 1, " (", offsets.back(), ")");
    }
    offsets.push_back(to_size(offset));
  }
  if (offsets.size() < 2) refuse("it needs at least 2 offsets, where a segment starts and ends");
  return offsets;
}

}  // namespace

std::string sample_file::label() const {
  return files::name_of(path) + (name.empty() ? "" : " (" + name + ")");
}

std::string sample_file::column_name(std::size_t column) const {
  if (!values.is_image || columns > 4) return detail::concat(column);
  return columns > 2 ? std::array{"red", "green", "blue", "alpha"}.at(column)
                     : std::array{"grey", "alpha"}.at(column);
}

const sample_file& inputs::widest_file() const {
  return *std::ranges::max_element(files, {}, [](const auto& each) { return each.chosen.size(); });
}

void inputs::release() const {
  for (const std::vector<sample_file>* list : {&files, &masks, &weights}) {
    for (const sample_file& file : *list) file.values.bytes.release();
  }
}

inputs read_inputs(const options& given, const files::progress& on_progress) {
  if (given.weights.size() > weight_limit) {
    throw argument_error(detail::concat("--weights is given ", given.weights.size(),
                                        " times, which is more than ", weight_limit));
  }
  inputs data;
  file_reader reader(given, on_progress);
  data.files = read_sample_files(given, reader);
  choose_columns(data.files, given.channels);
  data.coordinates = coordinates_of(data, given.joint);
  const sample_file& first = shaping_file(data.files);
  if (!given.roi.empty()) data.region = part_of(first.values, first.path, given.roi);
  data.items = data.region ? data.region->items() : first.items();

  if (!given.mask.empty()) data.masks = {fit_to_items(reader.mask(), data, given)};
  require_once_or_each("--weights-dtype", given.weight_types.size(), given.weights.size(),
                       "weights");
  for (std::size_t index = 0; index < given.weights.size(); ++index)
    data.weights.push_back(fit_to_items(reader.weights(index), data, given));

  check_blank_lines(data, given);
  mask_missing_values(data);

  if (!given.segments.empty()) data.offsets = read_offsets(given.segments, data.items);
  if (given.rows && (*given.rows == 0 || data.items % *given.rows != 0)) {
    throw argument_error(detail::concat("--rows: the ", data.items, " items of ",
                                        files::name_of(first.path), " don't divide into ",
                                        *given.rows, " equal rows"));
  }
  data.segments = data.offsets.empty() ? given.rows : data.offsets.size() - 1;
  settle_region(data, given);
  return data;
}

}  // namespace histocl::cli
