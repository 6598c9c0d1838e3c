#pragma once

// The files of one command, read and checked against each other.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <cli/data/region.hpp>
#include <cli/options.hpp>
#include <files/text.hpp>

namespace histocl::cli {

/// One INPUT, a mask or weights: a row of values for each item.
struct sample_file : files::contents {
  std::string path;
  std::size_t columns = 1;
  std::vector<std::size_t> chosen = {0};

  std::size_t items() const { return values.size() / columns; }

  /// Such as "x.npy" or "table.csv (mass)".
  std::string label() const;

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
  /// Set where `files` still hold the whole picture, of which the library reads this part.
  std::optional<picture_part> region;
  /// These two have a row for each of `items`. A file that has missing values adds a mask.
  std::vector<sample_file> masks, weights;
  /// Empty without --segments.
  std::vector<std::uint64_t> offsets;
  /// How many --segments or --rows make.
  std::optional<std::size_t> segments;

  std::size_t channels() const { return coordinates.front().columns.size(); }
  scalar_type type_of(std::size_t dimension) const {
    return files[coordinates[dimension].file].values.type;
  }

  /// The file whose chosen columns are the channels.
  const sample_file& widest_file() const;

  /// Hands back the memory of what has been read of large files.
  void release() const;
};

inputs read_inputs(const options& given, const files::progress& on_progress);

}  // namespace histocl::cli
