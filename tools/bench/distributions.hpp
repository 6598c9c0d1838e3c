#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <files/array.hpp>

namespace histocl::bench {

inline constexpr std::array<std::string_view, 7> distribution_names = {
    "uniform", "peak", "hot", "constant", "sorted", "zipf", "image"};

/// Well-mixed bits for a counter, so that any thread can draw any sample.
constexpr std::uint64_t mixed(std::uint64_t counter) {
  counter = (counter + 1) * 0x9e3779b97f4a7c15;
  counter = (counter ^ counter >> 32) * 0xd6e8feb86659fd93;
  counter = (counter ^ counter >> 32) * 0xd6e8feb86659fd93;
  return counter ^ counter >> 32;
}

/// Fills `floats` with values in [0, 1) and `bytes` with 256 times such values, the same on every
/// run. "image" tiles `image`.
void generate(std::string_view distribution, const files::array& image, std::vector<float>& floats,
              std::vector<std::uint8_t>& bytes);

}  // namespace histocl::bench
