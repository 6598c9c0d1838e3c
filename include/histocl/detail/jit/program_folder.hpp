#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/crc.hpp>

#include <histocl/detail/support.hpp>

namespace histocl::detail {

/// Compiled programs in a folder, which any number of processes may share. A file is a line with
/// the format's version and a checksum of the rest, then its whole key, a zero byte, and the
/// binary. Whatever goes wrong, the program is only compiled again.
class program_folder {
 public:
  program_folder(std::filesystem::path folder, std::uint64_t most_bytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  bool is_in_use() const { return !folder_.empty(); }

  /// Empty if there is none.
  std::string load(const std::string& key) const {
    const std::filesystem::path path = path_for(key);
    std::ostringstream all;
    all << std::ifstream(path, std::ios::binary).rdbuf();
    const std::string file = std::move(all).str();
    const std::string_view rest = std::string_view(file).substr(file.find('\n') + 1);
    if (!file.starts_with(first_line_for(rest)) || !rest.starts_with(key + '\0')) return {};
    std::error_code ignored;
    std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
    return std::string(rest.substr(key.size() + 1));
  }

  /// Under another name first, so that no process sees half a file.
  void store(const std::string& key, std::string_view binary) const {
    const std::string rest = (key + '\0').append(binary);
    const std::filesystem::path draft =
        folder_ / concat("draft-", std::random_device()(), extension);
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    std::ofstream file(draft, std::ios::binary);
    file << first_line_for(rest) << rest;
    file.close();
    if (file) std::filesystem::rename(draft, path_for(key), ignored);
    std::filesystem::remove(draft, ignored);
    remove_oldest();
  }

 private:
  /// No file with another is ever removed.
  static constexpr std::string_view extension = ".histocl-program";

  static std::uint32_t checksum_of(std::string_view bytes) {
    boost::crc_32_type sum;
    sum.process_bytes(bytes.data(), bytes.size());
    return sum.checksum();
  }

  static std::string first_line_for(std::string_view rest) {
    return concat("histocl program 1 ", checksum_of(rest), "\n");
  }

  std::filesystem::path path_for(const std::string& key) const {
    return folder_ / concat(checksum_of(key), "-", key.size(), extension);
  }

  /// Those that were used longest ago, until the rest fit.
  void remove_oldest() const {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>>
        files;
    std::error_code fault, gone;
    for (std::filesystem::directory_iterator each(folder_, fault), end; each != end;
         each.increment(fault)) {
      if (each->path().extension() != extension) continue;
      const std::uintmax_t size = each->file_size(gone);
      if (!gone) files.emplace_back(each->last_write_time(gone), size, each->path());
    }
    std::ranges::sort(files, std::greater());
    std::uint64_t bytes = 0;
    for (const auto& [time, size, path] : files) {
      bytes += size;
      if (bytes > most_bytes_) std::filesystem::remove(path, gone);
    }
  }

  std::filesystem::path folder_;
  std::uint64_t most_bytes_;
};

}  // namespace histocl::detail
