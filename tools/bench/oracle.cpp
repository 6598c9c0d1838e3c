#include <bench/oracle.hpp>

#include <bit>
#include <cmath>
#include <numeric>

#include <bench/checks.hpp>

namespace histocl::bench {
namespace {

/// A float times the bin count is exact in a double.
std::uint32_t true_bin(const job& task, float x) {
  if (task.edges.empty()) return static_cast<std::uint32_t>(double{x} * task.work.bins);
  return static_cast<std::uint32_t>(std::ranges::upper_bound(task.edges, x) - task.edges.begin() -
                                    1);
}

std::vector<std::uint32_t> true_counts(const job& task) {
  const workload& work = task.work;
  if (work.kind == operation::scan) return {};
  if (work.kind == operation::byte_histogram) {
    return count_in_parallel(
        std::size_t{256} * work.active_channels(), task.pixels(), [&](auto& counts, std::size_t i) {
          for (std::size_t channel = 0; channel < work.active_channels(); ++channel) {
            ++counts[256 * channel + task.as_bytes()[i * work.channels + channel]];
          }
        });
  }
  return count_in_parallel(work.bins, task.floats(), [&](auto& counts, std::size_t i) {
    const float x = task.as_floats()[i];
    counts[true_bin(task, x)] += work.kind != operation::count_if || x > 0.5F ? 1 : 0;
  });
}

bool is_exclusive_sum(const job& task, const std::vector<std::uint32_t>& sums) {
  bool is_right = sums.size() == task.floats() && sums.front() == 0;
#pragma omp parallel for reduction(&& : is_right)
  for (std::size_t i = 1; i < sums.size(); ++i) {
    is_right =
        is_right && sums[i] - sums[i - 1] == std::bit_cast<std::uint32_t>(task.as_floats()[i - 1]);
  }
  return is_right;
}

}  // namespace

oracle::oracle(const job& task)
    : task_(task), counts_(true_counts(task)), offsets_(counts_.size() + 1) {
  std::partial_sum(counts_.begin(), counts_.end(), offsets_.begin() + 1);
  if (task.work.kind != operation::grouping) return;
  fingerprint_ = fingerprint_of(task.floats(), [&](std::size_t item) {
    return std::pair(item, true_bin(task, task.as_floats()[item]));
  });
}

/// Each item lies within its bin's true offsets, and they ascend there.
bool oracle::has_right_items(const std::vector<std::uint32_t>& items) const {
  if (items.size() != task_.floats()) return false;
  constexpr std::size_t block = 1 << 16;
  std::size_t faults = 0;
  std::uint64_t found = 0;
#pragma omp parallel for reduction(+ : faults, found)
  for (std::size_t first = 0; first < items.size(); first += block) {
    std::size_t bin = std::ranges::upper_bound(offsets_, first) - offsets_.begin() - 1;
    for (std::size_t k = first; k < std::min(first + block, items.size()); ++k) {
      while (k >= offsets_[bin + 1]) ++bin;
      faults += k == offsets_[bin] || items[k - 1] < items[k] ? 0 : 1;
      found += hash_of(items[k], bin);
    }
  }
  return faults == 0 && found == fingerprint_;
}

bool oracle::is_right(const outcome& result) const {
  if (task_.work.kind == operation::scan) return is_exclusive_sum(task_, result.values);
  if (task_.work.kind != operation::grouping) return result.values == counts_;
  return (result.offsets.empty() || result.offsets == offsets_) && has_right_items(result.values);
}

void oracle::check(const outcome& result) const { require_right(is_right(result)); }

std::size_t oracle::check_peer(const outcome& result) const {
  const operation kind = task_.work.kind;
  if (kind == operation::even_histogram || kind == operation::byte_histogram)
    return check_rounded(result.values, counts_, 0);
  check(result);
  return 0;
}

}  // namespace histocl::bench
