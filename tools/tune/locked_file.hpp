#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace histocl::tune {

/// Keeps other tuners away from a file, which need not exist, for as long as it lives. Readers need
/// no lock, as they see the old contents or the new.
class locked_file {
 public:
  /// Waits for its turn. Throws if the file could not be written.
  explicit locked_file(const std::filesystem::path& path);

  void replace(std::string_view contents) const;

 private:
  std::filesystem::path target_;
  std::shared_ptr<const void> lock_;
};

}  // namespace histocl::tune
