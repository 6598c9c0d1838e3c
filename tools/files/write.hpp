#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <files/array.hpp>

namespace histocl::files {

/// Writes files beside their targets and moves them into place together, so that a run that fails
/// leaves existing files as they were.
class pending_files {
 public:
  pending_files() = default;
  pending_files(const pending_files&) = delete;
  pending_files& operator=(const pending_files&) = delete;
  ~pending_files();

  /// Adds to what has been written for this path.
  void write(const std::string& path, std::string_view contents);
  void write_npy(const std::string& path, const array& values);
  void commit();

 private:
  struct pending {
    std::filesystem::path temporary, target;
  };
  std::vector<pending> files_;
};

/// Refuses, before any work is done, outputs that can't be written or would replace an input or
/// each other.
void check_outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

}  // namespace histocl::files
