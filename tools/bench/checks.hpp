#pragma once

// What the oracles share.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <bench/distributions.hpp>

namespace histocl::bench {

/// Throws unless `is_right`.
void require_right(bool is_right);

/// Throws unless `counts` are `truth` but for rounding: of samples into a neighbouring bin, of
/// `strays` samples across the axis's bounds, or of counts to floats. Returns how many differ.
std::size_t check_rounded(const std::vector<std::uint32_t>& counts,
                          const std::vector<std::uint32_t>& truth, std::size_t strays);

/// `add(counts, item)` for every item.
template <class Add>
std::vector<std::uint32_t> count_in_parallel(std::size_t bins, std::size_t items, const Add& add) {
  std::vector<std::uint32_t> total(bins);
#pragma omp parallel if (items > 4 * bins)
  {
    std::vector<std::uint32_t> mine(bins);
#pragma omp for
    for (std::size_t i = 0; i < items; ++i) add(mine, i);
#pragma omp critical
    std::transform(mine.begin(), mine.end(), total.begin(), total.begin(), std::plus());
  }
  return total;
}

/// Different for every pair of 32-bit numbers.
constexpr std::uint64_t hash_of(std::uint64_t item, std::uint64_t value) {
  return mixed(item << 32 | value);
}

/// Compares two lists of pairs in any order while reading each in its own, which is many times
/// faster than looking items up. One wrong pair always shows; several cancel once in 2^64 times.
template <class PairAt>
std::uint64_t fingerprint_of(std::size_t pairs, const PairAt& pair_at) {
  std::uint64_t sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (std::size_t k = 0; k < pairs; ++k) {
    const auto pair = pair_at(k);
    sum += hash_of(pair.first, pair.second);
  }
  return sum;
}

}  // namespace histocl::bench
