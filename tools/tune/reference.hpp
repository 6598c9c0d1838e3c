#pragma once

// The right results, worked out on the host from the axis's published edges.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tune/samples.hpp>
#include <tune/workloads.hpp>

namespace histocl::tune {

/// Stands for an array of integers, which may be far too large to fetch for each candidate. It adds
/// up each element times an odd weight for its place, so any one wrong element changes it.
struct fingerprint {
  std::size_t size = 0;
  std::uint64_t sum = 0;

  /// As add_up() in validator.cpp.
  void append(std::uint64_t value) {
    const std::uint64_t bits = ++size * 0x9e3779b97f4a7c15;
    sum += value * ((bits ^ bits >> 32) | 1);
  }
};

/// One for each output: the counts and any sums of weights, the offsets, the items and any
/// records, the sums, or the count.
std::vector<fingerprint> reference_of(operation kind, const sample_set& samples,
                                      const trial& input);

}  // namespace histocl::tune
