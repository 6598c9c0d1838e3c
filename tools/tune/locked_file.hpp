#pragma once

#include <filesystem>
#include <string_view>

namespace histocl::tune {

/// Keeps other tuners away from a file, which need not exist, for as long as it lives. Readers need
/// no lock, as they see the old contents or the new.
class locked_file {
 public:
  /// Waits for its turn. Throws if the file could not be written.
  explicit locked_file(const std::filesystem::path& path);
  locked_file(const locked_file&) = delete;
  locked_file& operator=(const locked_file&) = delete;
  ~locked_file();

  void replace(std::string_view contents) const;

 private:
  std::filesystem::path target_;
  int folder_ = -1;
};

}  // namespace histocl::tune
