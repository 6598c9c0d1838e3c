#include <tune/locked_file.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#include <files/system.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::tune {

namespace fs = std::filesystem;

locked_file::locked_file(const fs::path& path)
    // A link keeps pointing at its file.
    : target_(fs::weakly_canonical(fs::absolute(path))) {
  const fs::path folder = target_.parent_path();
  // The lock is on the folder, as the file is replaced and a lock file would be left behind.
  if (files::is_writable(folder) && (files::is_writable(target_) || errno == ENOENT))
    lock_ = files::lock_folder(folder);
  if (!lock_) {
    throw argument_error(
        detail::concat(path.string(), ": can't be written: ", std::strerror(errno)));
  }
}

void locked_file::replace(std::string_view contents) const {
  const fs::path temporary =
      target_.parent_path() / detail::concat(".histocl-tuning-", std::random_device()());
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(temporary.string().c_str(), "wb"),
                                                       std::fclose);
  // On the disk before it takes the name, or a power cut could leave an empty file.
  const bool is_written =
      file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
      files::flush_to_disk(file.get());
  const std::string reason = std::strerror(errno);
  // Windows neither renames nor removes a file that is open.
  file.reset();
  if (!is_written) {
    std::remove(temporary.string().c_str());
    throw error(detail::concat(target_.string(), ": can't be written: ", reason));
  }
  if (fs::exists(target_)) fs::permissions(temporary, fs::status(target_).permissions());
  fs::rename(temporary, target_);
}

}  // namespace histocl::tune
