#include <bench/feature_oracle.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <bench/checks.hpp>

namespace histocl::bench {

/// A float times the bin count is exact in a double.
std::size_t feature_oracle::bin_at(std::size_t index) const {
  if (shape_.is_of_bytes) return static_cast<const std::uint8_t*>(data_)[index];
  return static_cast<std::uint32_t>(double{float_at(index)} * shape_.bins);
}

void feature_oracle::add_item(std::size_t item, std::uint64_t* counts, double* sums) const {
  if (shape_.is_indexed) item = geometry_.numbers[item];
  if (shape_.is_masked && geometry_.mask[item] == 0) return;
  const std::size_t first = geometry_.sample_index(item);
  const double weight = shape_.weights > 0 ? last_weight(item) : 0;
  std::size_t cell = 0;
  for (std::size_t column = 0; column < shape_.columns; ++column) {
    cell = (shape_.is_joint ? cell : column) * shape_.bins +
           bin_at(first + column * geometry_.column_stride());
    if (shape_.is_joint && column + 1 < shape_.columns) continue;
    ++counts[cell];
    if (shape_.weights > 0) sums[cell] += weight;
  }
}

double feature_oracle::last_weight(std::size_t item) const {
  if (!geometry_.own_weights.empty()) return geometry_.own_weights[(item + 1) * shape_.weights - 1];
  const float weight = float_at(geometry_.weight_index(item, shape_.weights - 1));
  return shape_.has_integer_weights ? std::bit_cast<std::int32_t>(weight) * 1.0 : weight;
}

void feature_oracle::find_histogram() {
  const std::vector<std::uint64_t>& offsets = geometry_.offsets;
  const std::size_t segments = offsets.size() - 1;
  const auto cells =
      static_cast<std::size_t>(shape_.is_joint ? std::pow(shape_.bins, shape_.columns)
                                               : static_cast<double>(shape_.bins * shape_.columns));

  // Threads take parts of the segments, or of the only one.
  const std::size_t parts = segments > 1 ? 1 : 16;
  counts_.resize(parts * segments * cells);
  sums_.resize(shape_.weights > 0 ? counts_.size() : 0);
#pragma omp parallel for
  for (std::size_t task = 0; task < segments * parts; ++task) {
    const std::size_t first = offsets[task / parts];
    const std::size_t size = offsets[task / parts + 1] - first;
    const std::size_t part = task % parts;
    for (std::size_t k = size * part / parts; k < size * (part + 1) / parts; ++k) {
      add_item(first + k, &counts_[task * cells], sums_.empty() ? nullptr : &sums_[task * cells]);
    }
  }
  for (std::size_t k = cells; k < parts * cells; ++k) {
    counts_[k % cells] += counts_[k];
    if (!sums_.empty()) sums_[k % cells] += sums_[k];
  }
  counts_.resize(segments * cells);
  sums_.resize(shape_.weights > 0 ? counts_.size() : 0);
}

void feature_oracle::check_histogram(const std::vector<std::uint64_t>& counts,
                                     const std::vector<double>& sums) {
  if (counts_.empty()) find_histogram();
  require_right(counts == counts_);
  require_right(std::ranges::equal(sums, sums_, [](double got, double sum) {
    return std::abs(got - sum) <= 1e-9 * std::abs(sum);
  }));
}

std::size_t feature_oracle::check_peer(const std::vector<std::uint32_t>& values) {
  if (counts_.empty()) find_histogram();
  require_right(values.size() == counts_.size());
  if (sums_.empty()) require_right(std::ranges::equal(values, counts_));
  std::size_t inexact = 0;
  for (std::size_t bin = 0; bin < sums_.size(); ++bin) {
    // Each addition may lose half a unit in the last place.
    const double error = std::abs(std::bit_cast<float>(values[bin]) - sums_[bin]);
    require_right(error <= static_cast<double>(counts_[bin]) * 0x1p-23 * sums_[bin]);
    inexact += std::bit_cast<float>(values[bin]) == static_cast<float>(sums_[bin]) ? 0 : 1;
  }
  return inexact;
}

void feature_oracle::check_bins(const std::vector<std::int32_t>& bins) const {
  std::size_t faults = bins.size() == geometry_.items ? 0 : 1;
#pragma omp parallel for reduction(+ : faults)
  for (std::size_t i = 0; i < bins.size(); ++i)
    faults += std::cmp_equal(bins[i], bin_at(i)) ? 0 : 1;
  require_right(faults == 0);
}

void feature_oracle::check_gathered(const std::vector<float>& values,
                                    const std::vector<std::uint32_t>& items) const {
  require_right(values.size() == geometry_.items && items.size() == geometry_.items);
  const auto pair_of = [](std::size_t item, float value) {
    return std::pair(item, std::bit_cast<std::uint32_t>(value));
  };
  require_right(
      fingerprint_of(items.size(), [&](std::size_t k) { return pair_of(items[k], values[k]); }) ==
      fingerprint_of(items.size(), [&](std::size_t i) { return pair_of(i, float_at(i)); }));
}

void feature_oracle::find_maxima() {
  maxima_.assign(shape_.bins, -HUGE_VALF);
#pragma omp parallel
  {
    std::vector<float> mine(shape_.bins, -HUGE_VALF);
#pragma omp for
    for (std::size_t i = 0; i < geometry_.items; ++i) {
      float& highest = mine[bin_at(i)];
      highest = std::max(highest, float_at(i));
    }
#pragma omp critical
    std::ranges::transform(mine, maxima_, maxima_.begin(), std::ranges::max);
  }
}

void feature_oracle::check_maxima(const std::vector<float>& maxima) {
  if (maxima_.empty()) find_maxima();
  require_right(maxima == maxima_);
}

void feature_oracle::check_range(double minimum, double maximum) const {
  float lowest = 1;
  float highest = 0;
#pragma omp parallel for reduction(min : lowest) reduction(max : highest)
  for (std::size_t i = 0; i < geometry_.items; ++i) {
    lowest = std::min(lowest, float_at(i));
    highest = std::max(highest, float_at(i));
  }
  require_right(minimum == lowest && maximum == highest);
}

}  // namespace histocl::bench
