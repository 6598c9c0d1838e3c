#include <files/storage.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include <files/signals.hpp>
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
  std::string path = std::filesystem::temp_directory_path(fault) / "histocl-XXXXXX";
  if (fault) fail_to_spool(fault.value());
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail_to_spool(errno);
  unlink(path.c_str());
  return {fdopen(descriptor, "w+b"), [](std::FILE* open) { std::fclose(open); }};
}

void write_fully(std::FILE* file, std::size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = pwrite(fileno(file), bytes.data(), bytes.size(), offset);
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

storage::storage(std::shared_ptr<std::FILE> file, std::size_t size) : file_(std::move(file)) {
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, fileno(file_.get()), 0);
  if (start == MAP_FAILED) {
    throw error(detail::concat(size, " bytes can't be mapped: ", std::strerror(errno),
                               "; a file needs as much address space as its size (ulimit -v)"));
  }
  owner_ = std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); });
  text_ = {static_cast<const char*>(start), size};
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
    const ssize_t got =
        pread(fileno(file_.get()), target.data(), target.size(), file_offset_ + offset);
    if (got <= 0) throw argument_error(got < 0 ? std::strerror(errno) : rewritten_message);
    target = target.subspan(got);
    offset += got;
  }
}

void storage::release() const {
  if (file_) madvise(const_cast<void*>(owner_.get()), file_offset_ + size(), MADV_DONTNEED);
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
