#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <string>

#include <histocl/detail/tuning/entry.hpp>

namespace histocl::detail {

/// Appends what plans are looked up by to a file, for `histocl tune --shapes`. Each line is a whole
/// JSON object and is written in one piece, so that processes can share the file.
class shape_log {
 public:
  /// An empty path is no file.
  explicit shape_log(const std::filesystem::path& path) {
    if (path.empty()) return;
    file_.open(path, std::ios::app | std::ios::binary);
    if (!file_) throw argument_error(concat("shapes file ", path.string(), ": can't be written"));
  }

  bool is_recording() const { return file_.is_open(); }

  void add(const plan_key& key) {
    const std::scoped_lock lock(writing_);
    if (!is_recording()) return;
    const auto [line, is_new] = lines_.insert(
        concat(R"({"version": 1, "operation": ")", key.operation, R"(", "sample_bytes": )",
               key.sample_bytes, R"(, "bins": )", key.bins, R"(, "items": )", key.items, "}\n"));
    if (is_new) file_ << *line << std::flush;
  }

 private:
  std::mutex writing_;
  std::ofstream file_;
  std::set<std::string> lines_;
};

}  // namespace histocl::detail
