#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <string>

#include <files/system.hpp>

namespace histocl::files {

const char* null_device() { return "/dev/null"; }

void set_up_standard_streams() {}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

file_state state_of_file(int descriptor) {
  struct stat found {};
  if (fstat(descriptor, &found) != 0) return {};
#ifdef __APPLE__
  const timespec written = found.st_mtimespec;
#else
  const timespec written = found.st_mtim;
#endif
  return {S_ISREG(found.st_mode),
          static_cast<std::size_t>(found.st_size),
          {written.tv_sec, written.tv_nsec},
          {static_cast<std::uint64_t>(found.st_dev), found.st_ino}};
}

bool is_writable(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* open_nameless_file(const std::filesystem::path& folder) {
  std::string path = folder / "histocl-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

std::ptrdiff_t read_file_at(std::FILE* file, std::size_t offset, std::span<char> target) {
  return pread(fileno(file), target.data(), target.size(), static_cast<off_t>(offset));
}

std::ptrdiff_t write_file_at(std::FILE* file, std::size_t offset, std::string_view bytes) {
  return pwrite(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset));
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

std::shared_ptr<const void> map_file(std::FILE* file, std::size_t size) {
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, fileno(file), 0);
  if (start == MAP_FAILED) return nullptr;
  return {start, [size](void* mapped) { munmap(mapped, size); }};
}

void release_mapped_pages(const void* start, std::size_t size) {
  madvise(const_cast<void*>(start), size, MADV_DONTNEED);
}

std::shared_ptr<const void> lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  // Where the file system has no locks, a process that runs alone must still work.
  while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
  }
  return {new int(descriptor), [](const int* held) {
            close(*held);
            delete held;
          }};
}

}  // namespace histocl::files
