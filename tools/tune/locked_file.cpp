#include <tune/locked_file.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::tune {

namespace fs = std::filesystem;

locked_file::locked_file(const fs::path& path)
    // A link keeps pointing at its file.
    : target_(fs::weakly_canonical(fs::absolute(path))) {
  const fs::path folder = target_.parent_path();
  const bool is_writable =
      access(folder.c_str(), W_OK) == 0 && (access(target_.c_str(), W_OK) == 0 || errno == ENOENT);
  // The lock is on the folder, as the file is replaced and a lock file would be left behind.
  if (is_writable) folder_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder_ < 0) {
    throw argument_error(
        detail::concat(path.string(), ": can't be written: ", std::strerror(errno)));
  }
  // Where the file system has no locks, a tuner that runs alone must still work.
  while (flock(folder_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

locked_file::~locked_file() { close(folder_); }

void locked_file::replace(std::string_view contents) const {
  const fs::path temporary = target_.parent_path() / detail::concat(".histocl-tuning-", getpid());
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(temporary.c_str(), "wb"),
                                                             std::fclose);
  // On the disk before it takes the name, or a power cut could leave an empty file.
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
    const std::string reason = std::strerror(errno);
    unlink(temporary.c_str());
    throw error(detail::concat(target_.string(), ": can't be written: ", reason));
  }
  if (fs::exists(target_)) fs::permissions(temporary, fs::status(target_).permissions());
  fs::rename(temporary, target_);
}

}  // namespace histocl::tune
