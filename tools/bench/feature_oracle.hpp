#pragma once

#include <cstdint>
#include <vector>

#include <bench/features.hpp>

namespace histocl::bench {

/// The right answers for a feature, found on the host with none of the library's code.
class feature_oracle {
 public:
  feature_oracle(const feature& shape, const feature_geometry& geometry, const void* data)
      : shape_(shape), geometry_(geometry), data_(data) {}

  /// Each throws unless the result is right. `sums` are those of the last weight column.
  void check_histogram(const std::vector<std::uint64_t>& counts, const std::vector<double>& sums);
  /// Counts, or the bits of float sums. Returns how many of those are not the nearest.
  std::size_t check_peer(const std::vector<std::uint32_t>& values);
  void check_bins(const std::vector<std::int32_t>& bins) const;
  /// The samples in bin order, and the greatest of each bin.
  void check_gathered(const std::vector<float>& values,
                      const std::vector<std::uint32_t>& items) const;
  void check_maxima(const std::vector<float>& maxima);
  void check_range(double minimum, double maximum) const;

 private:
  float float_at(std::size_t index) const { return static_cast<const float*>(data_)[index]; }
  std::size_t bin_at(std::size_t index) const;
  double last_weight(std::size_t item) const;
  void add_item(std::size_t item, std::uint64_t* counts, double* sums) const;
  void find_histogram();
  void find_maxima();

  const feature& shape_;
  const feature_geometry& geometry_;
  const void* data_;
  /// Found on first use, for every policy.
  std::vector<std::uint64_t> counts_;
  std::vector<double> sums_;
  std::vector<float> maxima_;
};

}  // namespace histocl::bench
