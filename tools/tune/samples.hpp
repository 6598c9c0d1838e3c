#pragma once

// The data that candidates run on.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/range.hpp>

namespace histocl::tune {

/// An input of any length repeats these samples, so its reference takes one period to work out.
struct sample_set {
  scalar_type type;
  std::vector<char> bytes = {};
  value_range range = {};

  std::size_t period() const { return bytes.size() / size_of(type); }
  axis axis_of(std::size_t bins) const { return covering(bins, range); }

  /// What count_if counts the samples above.
  float threshold() const;

  template <scalar T>
  T at(std::size_t index) const {
    T value;
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
  }

  std::uint64_t bits_at(std::size_t index) const;
};

/// Of the most common type with this width.
sample_set generate_samples(std::string_view distribution, std::size_t sample_bytes);

sample_set copy_samples(scalar_type type, std::string_view bytes);

/// A scan adds up the samples' bits, as floating sums would differ from policy to policy.
scalar_type bits_type(scalar_type type);

}  // namespace histocl::tune
