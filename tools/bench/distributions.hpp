#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <common/distributions.hpp>
#include <files/array.hpp>

namespace histocl::bench {

inline constexpr std::array<std::string_view, 7> distribution_names = {
    "uniform", "peak", "hot", "constant", "sorted", "zipf", "image"};

using tools::mixed;

/// Fills `floats` with values in [0, 1) and `bytes` with 256 times such values, the same on every
/// run. "image" tiles `image`.
void generate(std::string_view distribution, const files::array& image, std::vector<float>& floats,
              std::vector<std::uint8_t>& bytes);

}  // namespace histocl::bench
