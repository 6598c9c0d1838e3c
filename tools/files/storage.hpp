#pragma once

// Bytes that may be far more than the process should hold.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace histocl::files {

/// More bytes than this are left in a file.
inline constexpr std::size_t most_bytes_held = std::size_t{16} << 20;

/// Hears how much of a long job is done.
using progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// Read-only bytes, in memory or in a mapped file. Copies share them.
class storage {
 public:
  storage() = default;
  explicit storage(std::string contents);
  /// Maps the file.
  storage(std::shared_ptr<std::FILE> file, std::size_t size);

  const char* data() const { return text_.data(); }
  std::size_t size() const { return text_.size(); }
  char operator[](std::size_t index) const { return text_[index]; }
  std::string_view text() const { return text_; }

  storage without_prefix(std::size_t bytes) const;

  /// Unlike a read through `data()`, this makes no page of a file resident.
  void copy(std::size_t offset, std::span<char> target) const;

  /// Hands a file's resident pages back to the system. They return when they are next read.
  void release() const;

 private:
  std::shared_ptr<const void> owner_;
  std::string_view text_;
  std::shared_ptr<std::FILE> file_;
  std::size_t file_offset_ = 0;
};

/// Collects bytes in memory and, past `most_bytes_held`, in a temporary file that has no name.
class spool {
 public:
  void write_at(std::size_t offset, std::string_view bytes);
  void append(std::string_view bytes) { write_at(size_, bytes); }
  storage finish() &&;

 private:
  std::string held_;
  std::shared_ptr<std::FILE> file_;
  std::size_t size_ = 0;
};

}  // namespace histocl::files
