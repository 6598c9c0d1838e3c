#include <cli/data/file_reader.hpp>

#include <algorithm>

#include <cli/notes.hpp>
#include <files/read.hpp>

namespace histocl::cli {
namespace {

std::optional<scalar_type> raw_type_at(const std::vector<scalar_type>& types, std::size_t index) {
  return types.empty() ? std::nullopt : std::optional(types[index % types.size()]);
}

std::string column_at(const std::vector<std::string>& columns, std::size_t index) {
  return columns.empty() ? "" : columns[index];
}

}  // namespace

std::vector<std::string> columns_of(const std::string& path, const options& given) {
  std::vector<std::string> used;
  const auto add = [&](const std::vector<std::string>& paths,
                       const std::vector<std::string>& columns) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (paths[index] == path && !columns[index].empty()) used.push_back(columns[index]);
    }
  };
  add(given.inputs, given.columns);
  add(given.weights, given.weight_columns);
  add({given.mask}, {given.mask_column});
  return used;
}

sample_file file_reader::input(std::size_t index) {
  return read(given_.inputs[index], column_at(given_.columns, index),
              raw_type_at(given_.raw_types, index));
}

sample_file file_reader::weights(std::size_t index) {
  return read(given_.weights[index], column_at(given_.weight_columns, index),
              raw_type_at(given_.weight_types, index));
}

sample_file file_reader::mask() { return read(given_.mask, given_.mask_column, given_.mask_type); }

sample_file file_reader::read(const std::string& path, const std::string& column,
                              std::optional<scalar_type> raw_type) {
  sample_file file{{}, path};
  files::contents& values = file;
  if (column.empty()) {
    values = files::read_samples(path, raw_type, given_.text, on_progress_);
  } else {
    const std::vector<std::string> columns = columns_of(path, given_);
    std::vector<files::contents>& table = tables_[path];
    if (table.empty()) table = files::read_columns(path, columns, given_.text, on_progress_);
    values = table[std::ranges::find(columns, column) - columns.begin()];
    if (file.name.empty()) file.name = "column " + column;
  }
  notes.add(file.doubt);
  return file;
}

}  // namespace histocl::cli
