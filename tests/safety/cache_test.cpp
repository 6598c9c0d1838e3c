// The programs on disk.

#include <filesystem>
#include <fstream>
#include <future>

#include <histocl/detail/jit/program_folder.hpp>

#include "spy.hpp"
#include "support/binning.hpp"

namespace {

struct with_cache : on_device {
  std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                 hc::detail::concat("histocl-cache-", std::random_device()());
  hc::view values = upload<int>({1, 2, 3});

  with_cache() = default;
  with_cache(const with_cache&) = delete;
  with_cache& operator=(const with_cache&) = delete;
  ~with_cache() { std::filesystem::remove_all(folder); }

  /// How many programs a new runtime compiles from source, to count the values above 1.
  std::size_t compiles(const char* predicate = "x > 1", hc::runtime_options options = {}) {
    std::size_t sources = 0;
    const spy::watching watch({.on_source = [&] { ++sources; }});
    if (options.cache_folder.empty()) options.cache_folder = folder;
    CHECK(hc::count_if(hc::runtime(queue, options), values, predicate, queue) == 2);
    return sources;
  }

  std::vector<std::filesystem::path> files() const {
    return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
  }
};

}  // namespace

TEST_CASE_METHOD(with_cache, "a later runtime loads a program, and rebuilds a damaged one",
                 "[cache]") {
  CHECK(compiles() == 1);
  CHECK(compiles() == 0);
  REQUIRE(files().size() == 1);
  const std::filesystem::path file = files().front();
  std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(-100, std::ios::end)
      << "damage";
  CHECK(compiles() == 1);
  for (const std::uintmax_t size : {std::filesystem::file_size(file) - 1, std::uintmax_t{0}}) {
    std::filesystem::resize_file(file, size);
    CHECK(compiles() == 1);
  }
  CHECK(compiles() == 0);
  CHECK(compiles("x >= 2") == 1);
  CHECK(compiles("x > 1", {.on_warning = [](std::string_view) {}}) == 1);
  CHECK(compiles("x > 1", {.cache_folder = file / "no folder"}) == 1);
}

TEST_CASE_METHOD(with_cache, "the folder keeps what was used last, and others' files", "[cache]") {
  const hc::detail::program_folder programs(folder, 2500);
  programs.store("a", std::string(1000, 'a'));
  programs.store("b", std::string(1000, 'b'));
  std::ofstream(folder / "notes.txt") << std::string(9000, 'n');
  for (const std::filesystem::path& each : files())
    std::filesystem::last_write_time(
        each, std::filesystem::last_write_time(each) - std::chrono::hours(1));
  CHECK(programs.load("a") == std::string(1000, 'a'));
  programs.store("c", std::string(1000, 'c'));
  CHECK(programs.load("b").empty());
  CHECK(programs.load("a").size() + programs.load("c").size() == 2000);
  CHECK(files().size() == 3);
}

TEST_CASE_METHOD(with_cache, "writers of one entry never leave it torn, or give it to another key",
                 "[cache]") {
  const hc::detail::program_folder programs(folder, 1 << 30);
  std::vector<std::future<bool>> writers;
  for (const char letter : {'a', 'b', 'c'}) {
    writers.push_back(std::async(std::launch::async, [&programs, letter] {
      bool were_whole = true;
      for (int round = 0; round < 50; ++round) {
        programs.store("plumless", std::string(100000, letter));
        const std::string found = programs.load("plumless");
        were_whole = were_whole && !found.empty() && found == std::string(100000, found[0]);
      }
      return were_whole;
    }));
  }
  for (std::future<bool>& each : writers) CHECK(each.get());
  // It has the same length and checksum.
  CHECK(programs.load("buckeroo").empty());
}
