#include <files/write.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include <files/formats.hpp>
#include <files/signals.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

namespace fs = std::filesystem;

namespace {

/// It has no name to compare.
bool is_standard_input(const fs::path& path) {
  const int file = open(path.string().c_str(), O_RDONLY);
  if (file < 0) return false;
  const bool is_same = state_of_file(file).identity == state_of_file(standard_input).identity;
  close(file);
  return is_same;
}

}  // namespace

pending_files::~pending_files() {
  std::error_code ignored;
  for (const pending& file : files_) fs::remove(file.temporary, ignored);
}

void pending_files::write(const std::string& path, std::string_view contents) {
  // A link keeps pointing at its file.
  const fs::path target = fs::weakly_canonical(path);
  auto entry = std::ranges::find(files_, target, &pending::target);
  if (entry == files_.end()) {
    const std::string name = detail::concat(".histocl-", std::random_device()());
    entry = files_.insert(entry, {target.parent_path() / name, target});
    remove_if_interrupted(entry->temporary.string());
  }

  std::ofstream file(entry->temporary, std::ios::binary | std::ios::app);
  file << contents;
  file.close();
  if (!file) throw error(detail::concat(path, ": can't be written: ", std::strerror(errno)));
}

void pending_files::write_npy(const std::string& path, const array& values) {
  write(path, encode_npy_header(values.type, values.shape));
  write(path, values.bytes.text());
}

void pending_files::commit() {
  for (const auto& [temporary, target] : files_) {
    if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
  }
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
    if (!is_writable(target.parent_path())) {
      throw argument_error(detail::concat(output, ": can't be written: ", std::strerror(errno)));
    }
    for (const std::string& other : inputs) {
      if (other == "-" ? is_standard_input(target) : resolved(other) == target) {
        throw argument_error(output + ": writing it would replace an input or another output");
      }
    }
    inputs.push_back(output);
  }
}

}  // namespace histocl::files
