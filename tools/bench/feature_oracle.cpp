#include <bench/feature_oracle.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace histocl::bench {

/// A float times the bin count is exact in a double.
std::size_t feature_oracle::bin_of(std::size_t item, std::size_t column) const {
  const std::size_t index = geometry_.sample_index(item, column);
  if (shape_.is_of_bytes) return static_cast<const std::uint8_t*>(data_)[index];
  return static_cast<std::uint32_t>(double{float_at(index)} * shape_.bins);
}

void feature_oracle::add_item(std::size_t item, std::uint64_t* counts, double* sums) const {
  if (shape_.is_masked && geometry_.mask[item] == 0) return;
  std::size_t cell = 0;
  for (std::size_t column = 0; column < shape_.columns; ++column) {
    cell = (shape_.is_joint ? cell : column) * shape_.bins + bin_of(item, column);
    if (!shape_.is_joint || column + 1 == shape_.columns) ++counts[cell];
  }
  if (shape_.weights == 0) return;
  const float weight = float_at(geometry_.weight_index(item, shape_.weights - 1));
  sums[cell] += shape_.has_integer_weights ? std::bit_cast<std::int32_t>(weight) * 1.0 : weight;
}

void feature_oracle::check_histogram(const std::vector<std::uint64_t>& counts,
                                     const std::vector<double>& sums) const {
  const std::vector<std::uint64_t>& offsets = geometry_.offsets;
  const std::size_t segments = offsets.size() - 1;
  const auto cells =
      static_cast<std::size_t>(shape_.is_joint ? std::pow(shape_.bins, shape_.columns)
                                               : static_cast<double>(shape_.bins * shape_.columns));
  require(counts.size() == segments * cells && sums.size() == (shape_.weights > 0 ? cells : 0));

  // Threads take parts of the segments, or of the only one.
  const std::size_t parts = segments > 1 ? 1 : 64;
  std::vector<std::uint64_t> true_counts(parts * counts.size());
  std::vector<double> true_sums(parts * cells);
#pragma omp parallel for
  for (std::size_t task = 0; task < segments * parts; ++task) {
    const std::size_t first = offsets[task / parts];
    const std::size_t size = offsets[task / parts + 1] - first;
    const std::size_t part = task % parts;
    for (std::size_t k = size * part / parts; k < size * (part + 1) / parts; ++k) {
      add_item(first + k, &true_counts[task * cells], &true_sums[part * cells]);
    }
  }
  for (std::size_t k = cells; k < parts * cells; ++k) {
    true_counts[k % cells] += true_counts[k];
    true_sums[k % cells] += true_sums[k];
  }
  require(std::equal(counts.begin(), counts.end(), true_counts.begin()));
  require(std::equal(sums.begin(), sums.end(), true_sums.begin(),
                     [](double got, double sum) { return std::abs(got - sum) <= 1e-9 * sum; }));
}

void feature_oracle::check_bins(const std::vector<std::int32_t>& bins) const {
  std::size_t faults = bins.size() == geometry_.items ? 0 : 1;
#pragma omp parallel for reduction(+ : faults)
  for (std::size_t i = 0; i < bins.size(); ++i)
    faults += std::cmp_equal(bins[i], bin_of(i, 0)) ? 0 : 1;
  require(faults == 0);
}

void feature_oracle::check_gathered(const std::vector<float>& values,
                                    const std::vector<std::uint32_t>& items) const {
  std::size_t faults = values.size() == geometry_.items ? 0 : 1;
#pragma omp parallel for reduction(+ : faults)
  for (std::size_t k = 0; k < values.size(); ++k) faults += values[k] == float_at(items[k]) ? 0 : 1;
  require(faults == 0);
}

void feature_oracle::check_maxima(const std::vector<float>& maxima) const {
  std::vector<float> true_maxima(shape_.bins, -HUGE_VALF);
  for (std::size_t i = 0; i < geometry_.items; ++i) {
    float& highest = true_maxima[bin_of(i, 0)];
    highest = std::max(highest, float_at(i));
  }
  require(maxima == true_maxima);
}

void feature_oracle::check_range(double minimum, double maximum) const {
  float lowest = 1;
  float highest = 0;
#pragma omp parallel for reduction(min : lowest) reduction(max : highest)
  for (std::size_t i = 0; i < geometry_.items; ++i) {
    lowest = std::min(lowest, float_at(i));
    highest = std::max(highest, float_at(i));
  }
  require(minimum == lowest && maximum == highest);
}

void feature_oracle::require(bool is_right) const {
  if (!is_right) throw std::runtime_error("histocl is wrong on " + shape_.name);
}

}  // namespace histocl::bench
