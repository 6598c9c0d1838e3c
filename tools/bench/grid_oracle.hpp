#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <bench/checks.hpp>
#include <bench/trial.hpp>

namespace histocl::bench {

/// The right counts for `size` samples, found on the host by comparing each with the edges. A
/// double holds every sample and edge of the grid exactly.
template <class Sample>
class grid_oracle {
 public:
  grid_oracle(std::vector<double> edges, const Sample* samples, std::size_t size)
      : edges_(std::move(edges)),
        bins_(edges_.size() - 1),
        scale_(static_cast<double>(bins_) / (edges_.back() - edges_.front())),
        samples_(samples),
        size_(size),
        counts_(count_in_parallel(
            bins_, size, [&](auto& counts, std::size_t i) { add(counts, samples[i], 1); })) {}

  /// Moves on to the samples from `offset`, without counting again those that stay.
  void slide_to(std::size_t offset) {
    for (; offset_ < offset; ++offset_) {
      add(counts_, samples_[offset_], -1);
      add(counts_, samples_[offset_ + size_], 1);
    }
  }

  void check(const outcome& result) const { require_right(result.values == counts_); }

  /// A peer may round. Returns how many bins that affects.
  std::size_t check_peer(const outcome& result) const {
    return result.values == counts_ ? 0 : check_rounded(result.values, counts_, strays());
  }

 private:
  void add(std::vector<std::uint32_t>& counts, double x, int change) const {
    if (x < edges_.front() || x >= edges_.back()) return;
    std::size_t bin = std::min(static_cast<std::size_t>((x - edges_.front()) * scale_), bins_ - 1);
    while (x < edges_[bin]) --bin;
    while (x >= edges_[bin + 1]) ++bin;
    counts[bin] += change;
  }

  /// The samples that arithmetic in floats could move across a bound.
  std::size_t strays() const {
    if (sizeof(Sample) < sizeof(float)) return 0;
    const double lo = edges_.front();
    const double hi = edges_.back();
    std::size_t near = 0;
#pragma omp parallel for reduction(+ : near)
    for (std::size_t i = offset_; i < offset_ + size_; ++i)
      near += std::min(std::abs(samples_[i] - lo), std::abs(samples_[i] - hi)) < 1e-6 * (hi - lo)
                  ? 1
                  : 0;
    return near;
  }

  std::vector<double> edges_;
  std::size_t bins_;
  double scale_;
  const Sample* samples_;
  std::size_t size_, offset_ = 0;
  std::vector<std::uint32_t> counts_;
};

}  // namespace histocl::bench
