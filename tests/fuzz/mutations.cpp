// Runs each target on its seeds and on the same random changes to them every time.
// Usage: histocl-mutations SEEDS_FOLDER ROUNDS

#include <filesystem>
#include <iostream>
#include <random>
#include <vector>

#include <files/input_file.hpp>

#include "targets.hpp"

namespace {

std::vector<std::string> read_seeds(const std::filesystem::path& folder) {
  std::vector<std::string> seeds;
  for (const auto& file : std::filesystem::directory_iterator(folder))
    seeds.emplace_back(histocl::files::input_file(file.path()).whole().text());
  std::ranges::sort(seeds);
  return seeds;
}

std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
  const auto below = [&](std::size_t end) { return random() % end; };
  std::string input = seeds[below(seeds.size())];
  for (std::size_t changes = 1 + below(3); changes > 0; --changes) {
    const std::string& donor = seeds[below(seeds.size())];
    const std::size_t from = below(donor.size());
    const std::size_t length = 1 + below(8);
    const std::string piece = donor.substr(from, length);
    const std::size_t at = below(input.size() + 1);
    switch (below(5)) {
      case 0:
        input.replace(at, 1, 1, static_cast<char>(random()));
        break;
      case 1:
        input.replace(at, piece.size(), piece);
        break;
      case 2:
        input.insert(at, piece);
        break;
      case 3:
        input.erase(at, length);
        break;
      default:
        input.resize(at);
    }
  }
  return input;
}

/// Leaves an input that fails in the working folder.
bool passes(const std::string& name, histocl::fuzz::target check,
            const std::vector<std::string>& seeds, std::size_t rounds) {
  std::mt19937 random(1);
  std::size_t accepted = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::string input = round < seeds.size() ? seeds[round] : mutated(seeds, random);
    try {
      accepted += check(input) ? 1 : 0;
    } catch (const std::exception& fault) {
      std::ofstream(name + "-failure", std::ios::binary) << input;
      std::cout << name << "-failure: " << fault.what() << '\n';
      return false;
    }
  }
  std::cout << name << ": " << accepted << " of " << rounds << " inputs accepted\n";
  // Refused inputs reach few of the properties.
  return accepted > rounds / 100;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  bool all_pass = true;
  for (const auto& [name, check] : histocl::fuzz::targets) {
    const std::vector<std::string> seeds = read_seeds(std::filesystem::path(argv[1]) / name);
    all_pass = passes(name, check, seeds, std::stoul(argv[2])) && all_pass;
  }
  return all_pass ? 0 : 1;
}
