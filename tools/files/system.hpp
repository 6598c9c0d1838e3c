#pragma once

// What the tools need of the operating system, where Windows and POSIX differ. Both have dup(),
// write() and the other plain calls on descriptors. A function that fails sets errno.

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace histocl::files {

inline constexpr int standard_input = 0, standard_error = 2;

/// The file that discards what it is given.
const char* null_device();

/// Makes them pass bytes as they are, and a terminal show UTF-8.
void set_up_standard_streams();

/// Of the terminal on standard output, or 0.
std::size_t terminal_columns();

struct file_state {
  bool is_plain = false;
  std::size_t size = 0;
  std::array<std::int64_t, 2> time_written = {};
  /// The same under each of its names.
  std::array<std::uint64_t, 2> identity = {};
};

/// A signal handler may call it.
file_state state_of_file(int descriptor);

bool is_writable(const std::filesystem::path& path);

/// For reading and writing, or null. It is gone once it is closed, or the process has ended.
std::FILE* open_nameless_file(const std::filesystem::path& folder);

/// These give the number of bytes that they moved, or -1.
std::ptrdiff_t read_file_at(std::FILE* file, std::size_t offset, std::span<char> target);
std::ptrdiff_t write_file_at(std::FILE* file, std::size_t offset, std::string_view bytes);

bool flush_to_disk(std::FILE* file);

/// Its first `size` bytes, for reading, or null.
std::shared_ptr<const void> map_file(std::FILE* file, std::size_t size);
void release_mapped_pages(const void* start, std::size_t size);

/// Waits until no other process holds this lock, and holds it while the result lives. Null if it
/// can't be had.
std::shared_ptr<const void> lock_folder(const std::filesystem::path& folder);

}  // namespace histocl::files
