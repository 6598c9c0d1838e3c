#include <files/storage.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include <files/signals.hpp>
#include <files/system.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

[[noreturn]] void fail_to_spool(int cause) {
  throw error(detail::concat("a temporary file can't be written: ", std::strerror(cause),
                             "; TMPDIR chooses its folder"));
}

std::shared_ptr<std::FILE> nameless_file() {
  std::error_code fault;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(fault);
  if (fault) fail_to_spool(fault.value());
  std::FILE* const opened = open_nameless_file(folder);
  if (opened == nullptr) fail_to_spool(errno);
  return {opened, [](std::FILE* open) { std::fclose(open); }};
}

void write_fully(std::FILE* file, std::size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::ptrdiff_t put = write_file_at(file, offset, bytes);
    if (put < 0) fail_to_spool(errno);
    bytes.remove_prefix(put);
    offset += put;
  }
}

}  // namespace

storage::storage(std::string contents) {
  const auto held = std::make_shared<const std::string>(std::move(contents));
  owner_ = held;
  text_ = *held;
}

storage::storage(std::shared_ptr<std::FILE> file, std::size_t size)
    : owner_(map_file(file.get(), size)), file_(std::move(file)) {
  if (!owner_) {
    throw error(detail::concat(size, " bytes can't be mapped: ", std::strerror(errno),
                               "; a file needs as much address space as its size (ulimit -v)"));
  }
  text_ = {static_cast<const char*>(owner_.get()), size};
}

storage storage::without_prefix(std::size_t bytes) const {
  storage rest = *this;
  rest.text_.remove_prefix(bytes);
  rest.file_offset_ += bytes;
  return rest;
}

void storage::copy(std::size_t offset, std::span<char> target) const {
  if (!file_) {
    text_.copy(target.data(), target.size(), offset);
    return;
  }
  while (!target.empty()) {
    const std::ptrdiff_t got = read_file_at(file_.get(), file_offset_ + offset, target);
    if (got <= 0) throw argument_error(got < 0 ? std::strerror(errno) : rewritten_message);
    target = target.subspan(got);
    offset += got;
  }
}

void storage::release() const {
  if (file_) release_mapped_pages(owner_.get(), file_offset_ + size());
}

void spool::write_at(std::size_t offset, std::string_view bytes) {
  size_ = std::max(size_, offset + bytes.size());
  if (size_ <= most_bytes_held) {
    held_.resize(size_);
    bytes.copy(held_.data() + offset, bytes.size());
    return;
  }
  if (!file_) {
    file_ = nameless_file();
    write_fully(file_.get(), 0, std::exchange(held_, {}));
  }
  write_fully(file_.get(), offset, bytes);
}

storage spool::finish() && {
  return file_ ? storage(std::move(file_), size_) : storage(std::move(held_));
}

}  // namespace histocl::files
