#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <cli/data/inputs.hpp>

namespace histocl::cli {

/// The columns that the samples, the mask and the weights take from this file.
std::vector<std::string> columns_of(const std::string& path, const options& given);

/// Reads a table once, however many of its columns are used, since it may be a pipe.
class file_reader {
 public:
  file_reader(const options& given, const files::progress& on_progress)
      : given_(given), on_progress_(on_progress) {}

  sample_file input(std::size_t index);
  sample_file weights(std::size_t index);
  sample_file mask();

 private:
  /// With an empty `column`, the whole file.
  sample_file read(const std::string& path, const std::string& column,
                   std::optional<scalar_type> raw_type);

  const options& given_;
  const files::progress& on_progress_;
  std::map<std::string, std::vector<files::contents>> tables_;
};

}  // namespace histocl::cli
