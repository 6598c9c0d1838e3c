#pragma once

// What is measured. Shared with the CUDA peer, so it needs only C++17.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <bench/trial.hpp>

namespace histocl::bench {

enum class operation : std::uint8_t {
  /// Bytes: the first three channels of each pixel, or the only one.
  byte_histogram,
  /// Floats in equal bins over [0, 1).
  even_histogram,
  /// Floats between the edges (i / bins)^2.
  listed_histogram,
  grouping,
  /// An exclusive sum of the floats' bits as uint32.
  scan,
  /// Floats above 0.5.
  count_if
};

struct workload {
  std::string name;
  operation kind;
  std::uint32_t bins = 1;
  std::uint32_t channels = 1;
  /// If not 0, only this much of the data is used.
  std::size_t byte_limit = 0;
  /// The time includes set-up and bringing the counts to the host.
  bool is_one_call = false;

  bool is_of_bytes() const { return kind == operation::byte_histogram; }
  std::uint32_t active_channels() const { return std::min(channels, 3U); }

  std::vector<float> listed_edges() const {
    std::vector<float> edges(bins + 1);
    for (std::uint32_t i = 0; i <= bins; ++i) {
      edges[i] = static_cast<float>(i * i) / static_cast<float>(bins * bins);
    }
    return edges;
  }
};

/// A workload on some data in host memory.
struct job {
  const workload& work;
  const void* data;
  std::size_t bytes;
  judge check = {};

  const std::uint8_t* as_bytes() const { return static_cast<const std::uint8_t*>(data); }
  const float* as_floats() const { return static_cast<const float*>(data); }
  std::size_t floats() const { return bytes / sizeof(float); }
  std::size_t pixels() const { return bytes / work.channels; }
};

}  // namespace histocl::bench
