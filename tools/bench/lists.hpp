#pragma once

// Groupings at the sizes that applications run every frame. Shared with the CUDA peers, so it needs
// only C++17.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <bench/trial.hpp>

namespace histocl::bench {

/// What a case does beyond a plain grouping.
enum class list_extra : std::uint8_t {
  none,
  /// The plan has room for many more items.
  spare_room,
  /// The same, and only the device knows the length.
  device_length,
  /// A float takes each item number's place.
  payload,
  /// Two `float4` are moved beside the item numbers.
  records,
  /// The time is that of counting each point's neighbours, by item and by range.
  cursor,
  ranges
};

struct list_case {
  std::string name;
  std::size_t items;
  /// Each coordinate is a float in so many bins over [0, 1).
  std::uint32_t side, dimensions = 1;
  bool is_stable = true;
  /// The points were in the order of their cells, and have moved by a fraction of one.
  bool is_drifted = false;
  /// If not 0, `items` is only roughly their total.
  std::uint32_t segments = 0;
  list_extra extra = list_extra::none;

  std::uint32_t segment_bins() const { return dimensions == 1 ? side : side * side * side; }
  std::uint32_t bins() const { return segment_bins() * (segments == 0 ? 1 : segments); }
};

std::vector<list_case> all_list_cases();

/// A case with its data in host memory.
struct list_job {
  const list_case& shape;
  /// A multiple of 4.
  std::size_t items;
  /// One coordinate after another.
  std::vector<float> samples;
  std::vector<std::uint32_t> segment_offsets;
  judge check = {};

  /// Within the item's segment.
  std::uint32_t bin_of(std::size_t item) const {
    std::uint32_t bin = 0;
    for (std::size_t d = 0; d < shape.dimensions; ++d) {
      bin = bin * shape.side +
            static_cast<std::uint32_t>(samples[d * items + item] * static_cast<float>(shape.side));
    }
    return bin;
  }
};

}  // namespace histocl::bench
