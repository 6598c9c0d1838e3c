#include <files/write.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

namespace fs = std::filesystem;

pending_files::~pending_files() {
  std::error_code ignored;
  for (const pending& file : files_) fs::remove(file.temporary, ignored);
}

void pending_files::write(const std::string& path, std::string_view contents) {
  // A link keeps pointing at its file.
  const fs::path target = fs::weakly_canonical(path);
  const fs::path temporary =
      target.parent_path() / detail::concat(".histocl-", std::random_device()());
  files_.push_back({temporary, target});

  std::ofstream file(temporary, std::ios::binary);
  file << contents;
  file.close();
  if (!file) throw error(detail::concat(path, ": can't be written: ", std::strerror(errno)));
  if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
}

void pending_files::commit() {
  for (const pending& file : files_) fs::rename(file.temporary, file.target);
}

void check_outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs) {
  const auto resolved = [](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path));
  };
  for (const std::string& output : outputs) {
    const fs::path target = resolved(output);
    if (fs::exists(target) && !fs::is_regular_file(target)) {
      throw argument_error(output + ": it is not a plain file");
    }
    if (!fs::is_directory(target.parent_path())) {
      throw argument_error(output + ": its folder does not exist");
    }
    for (const std::string& other : inputs) {
      if (resolved(other) == target) {
        throw argument_error(output + ": writing it would replace an input or another output");
      }
    }
    inputs.push_back(output);
  }
}

}  // namespace histocl::files
