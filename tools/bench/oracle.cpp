#include <bench/oracle.hpp>

#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace histocl::bench {
namespace {

/// A float times the bin count is exact in a double, and the listed edges are exact squares.
std::uint32_t true_bin(const workload& work, float x) {
  const double position = work.kind == operation::listed_histogram ? std::sqrt(double{x}) : x;
  return static_cast<std::uint32_t>(position * work.bins);
}

template <class Add>
std::vector<std::uint32_t> count_in_parallel(std::size_t bins, std::size_t items, const Add& add) {
  std::vector<std::uint32_t> total(bins);
#pragma omp parallel
  {
    std::vector<std::uint32_t> mine(bins);
#pragma omp for
    for (std::size_t i = 0; i < items; ++i) add(mine, i);
#pragma omp critical
    std::transform(mine.begin(), mine.end(), total.begin(), total.begin(), std::plus());
  }
  return total;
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
    counts[true_bin(work, x)] += work.kind != operation::count_if || x > 0.5F ? 1 : 0;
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
}

/// As many items as samples, in strictly ascending order of bin and then number, are the grouping.
bool oracle::has_right_items(const std::vector<std::uint32_t>& items) const {
  if (items.size() != task_.floats()) return false;
  const auto rank = [&](std::uint32_t item) {
    return std::pair(
        true_bin(task_.work, task_.as_floats()[std::min<std::size_t>(item, items.size() - 1)]),
        item);
  };
  std::size_t faults = items.front() < items.size() ? 0 : 1;
#pragma omp parallel for reduction(+ : faults)
  for (std::size_t k = 1; k < items.size(); ++k) {
    faults += items[k] < items.size() && rank(items[k - 1]) < rank(items[k]) ? 0 : 1;
  }
  return faults == 0;
}

bool oracle::is_right(const outcome& result) const {
  if (task_.work.kind == operation::scan) return is_exclusive_sum(task_, result.values);
  if (task_.work.kind != operation::grouping) return result.values == counts_;
  return (result.offsets.empty() || result.offsets == offsets_) && has_right_items(result.values);
}

void oracle::check(const outcome& result) const {
  if (!is_right(result)) throw std::runtime_error(result.name + " is wrong on " + task_.work.name);
}

std::size_t oracle::check_peer(const outcome& result) const {
  const operation kind = task_.work.kind;
  const bool may_round = kind == operation::even_histogram || kind == operation::byte_histogram;
  if (!may_round || result.values.size() != counts_.size()) {
    check(result);
    return 0;
  }
  std::size_t inexact = 0;
  double below = 0;
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
    inexact += result.values[bin] != counts_[bin] ? 1 : 0;
    below += result.values[bin];
    // Whatever it rounds, its count below an edge lies between the true ones at the next edges.
    const double slack = 1e-6 * below;
    const std::size_t last = counts_.size();
    const double least = offsets_[bin + 1 == last ? last : bin];
    if (below < least - slack || below > offsets_[std::min(bin + 2, last)] + slack) check(result);
  }
  return inexact;
}

}  // namespace histocl::bench
