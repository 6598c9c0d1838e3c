#include <files/input_file.hpp>

#include <cerrno>
#include <cstring>
#include <utility>

#include <files/signals.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

input_file::input_file(std::string path, progress on_progress)
    : path_(std::move(path)), on_progress_(std::move(on_progress)) {
  std::error_code unknown;
  if (path_ != "-" && std::filesystem::is_directory(path_, unknown))
    throw argument_error("it is a folder");
  std::FILE* const opened = path_ == "-" ? stdin : std::fopen(path_.c_str(), "rb");
  if (opened == nullptr) throw argument_error(std::strerror(errno));
  file_ = {opened, [](std::FILE* open) { return open == stdin ? 0 : std::fclose(open); }};
  before_ = state_of_file(fileno(opened));
  read_block();
}

std::string_view input_file::next_block() {
  if (taken_ > 0) read_block();
  taken_ += block_.size();
  if (on_progress_ && taken_ > most_bytes_held) on_progress_(taken_, before_.size);
  return block_;
}

storage input_file::whole(std::size_t enough) {
  if (before_.size > most_bytes_held && path_ != "-") {
    watch_mapped_input(fileno(file_.get()), before_, path_);
    return {file_, before_.size};
  }
  spool contents;
  while ((taken_ <= enough || before_.is_plain) && !next_block().empty()) contents.append(block_);
  return std::move(contents).finish();
}

void input_file::read_block() {
  block_.resize(std::size_t{1} << 20);
  block_.resize(std::fread(block_.data(), 1, block_.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) throw argument_error(std::strerror(errno));
  if (was_rewritten(fileno(file_.get()), before_)) throw argument_error(rewritten_message);
}

}  // namespace histocl::files
