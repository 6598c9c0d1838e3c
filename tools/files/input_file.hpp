#pragma once

#include <cstdio>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include <files/storage.hpp>
#include <files/system.hpp>

namespace histocl::files {

/// A file that is read once, so it may be a pipe, and may never end.
class input_file {
 public:
  /// "-" is standard input.
  explicit input_file(std::string path, progress on_progress = {});

  /// The first MiB, which tells the format. It is valid until more is read.
  std::string_view head() const { return block_; }

  /// The head, and then each further MiB. It is empty at the end.
  std::string_view next_block();

  /// Everything, in place of the blocks. Of a pipe, little more than `enough` is taken.
  storage whole(std::size_t enough = std::numeric_limits<std::size_t>::max());

 private:
  void read_block();

  std::string path_;
  progress on_progress_;
  std::shared_ptr<std::FILE> file_;
  file_state before_;
  std::string block_;
  std::size_t taken_ = 0;
};

}  // namespace histocl::files
