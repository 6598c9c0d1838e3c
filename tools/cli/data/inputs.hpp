#pragma once

// The files of one command, read and checked against each other.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <cli/options.hpp>
#include <files/array.hpp>

namespace histocl::cli {

/// One INPUT: a row of values for each item.
struct sample_file {
  std::string path;
  files::array values;
  std::size_t columns = 1;
  std::vector<std::size_t> chosen = {0};

  std::size_t items() const { return values.size() / columns; }

  /// Such as "red" or "7".
  std::string column_name(std::size_t column) const;
};

/// What one axis bins: a column of a file for each channel.
struct coordinate {
  std::size_t file;
  std::vector<std::size_t> columns;
};

struct inputs {
  std::vector<sample_file> files;
  std::vector<coordinate> coordinates;
  /// Those of the region, if there is one.
  std::size_t items = 0;
  /// These two have a value for each of `items`.
  std::optional<files::array> mask;
  std::vector<files::array> weights;
  /// Empty without --segments.
  std::vector<std::uint64_t> offsets;

  std::size_t channels() const { return coordinates.front().columns.size(); }
  scalar_type type_of(std::size_t dimension) const {
    return files[coordinates[dimension].file].values.type;
  }

  /// Hands back the memory of what has been read of large files.
  void release() const;
};

inputs read_inputs(const options& given, const files::progress& on_progress);

/// For --sorted: refuses samples that don't ascend within each segment, with NaN last.
void require_ascending(const inputs& data, const options& given,
                       const files::progress& on_progress);

}  // namespace histocl::cli
