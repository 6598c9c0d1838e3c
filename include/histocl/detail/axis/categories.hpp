#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include <histocl/detail/axis/thresholds.hpp>

namespace histocl::detail {

/// The hash table from keys to bins that kernels/parts/axis.cl looks a category up in. An entry is
/// two words: a key, and one more than its bin, or 0 if the entry is free.
struct category_table {
  category_table(const std::vector<number>& values, const key_space& keys)
      : bits(static_cast<std::uint32_t>(std::bit_width(values.size())) + 1),
        words(std::size_t{2} << bits) {
    for (std::size_t bin = 0; bin < values.size(); ++bin) {
      // The samples' type may lack the value, and floats have two zeros.
      const key_range equal = keys_between(keys, values[bin], values[bin], true);
      if (!equal.empty()) insert(equal.first_key, bin);
      if (equal.first_key < equal.last_key) insert(equal.last_key, bin);
    }
  }

  /// There are 2^bits entries.
  std::uint32_t bits;
  std::vector<std::uint64_t> words;

 private:
  void insert(std::uint64_t key, std::size_t bin) {
    std::size_t entry = key * 0x9e3779b97f4a7c15 >> (64 - bits);
    while (words[2 * entry + 1] != 0) entry = (entry + 1) % (words.size() / 2);
    words[2 * entry] = key;
    words[2 * entry + 1] = bin + 1;
  }
};

}  // namespace histocl::detail
