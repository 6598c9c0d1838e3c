#pragma once

// Sorted segments, quantiles and distinct keys by the standard library, and checks against them.

#include <map>

#include "binning.hpp"

/// NaN comes last.
inline bool comes_before(real a, real b) { return a < b || (std::isnan(b) && !std::isnan(a)); }

/// As text, which NaN equals.
inline std::vector<std::string> spelled(const std::vector<hc::number>& values) {
  std::vector<std::string> texts;
  for (const hc::number& each : values) {
    const double nearest = each.to_double();
    const bool is_whole = std::fabs(nearest) < 0x1p63 && each == static_cast<std::int64_t>(nearest);
    texts.push_back(std::isnan(nearest) ? "nan"
                    : is_whole          ? to_string(hc::number(static_cast<std::int64_t>(nearest)))
                    : each == nearest   ? to_string(hc::number(nearest))
                                        : to_string(each));
  }
  return texts;
}

inline std::vector<std::string> spelled(const std::vector<real>& values) {
  std::vector<hc::number> numbers;
  numbers.reserve(values.size());
  for (const real each : values)
    numbers.push_back(std::isnan(each) ? std::nan("") : to_number(each));
  return spelled(numbers);
}

/// `mask` is the dataset's, or empty if it has none.
inline void check_sort(const on_device& test, hc::sort_plan& plan, const hc::dataset& data,
                       const std::vector<real>& keys, const counts& offsets, hc::direction way,
                       const std::vector<std::uint8_t>& mask = {}) {
  const guarded output(test, hc::scalar_type::uint32, data.size());
  counts expected(offsets.back(), output.untouched());
  const real sign = way == hc::direction::ascending ? 1 : -1;
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    const std::span segment = std::span(expected).subspan(offsets[s], offsets[s + 1] - offsets[s]);
    std::iota(segment.begin(), segment.end(), offsets[s]);
    const auto masked = std::ranges::stable_partition(
        segment, [&](std::uint64_t i) { return mask.empty() || mask[i] != 0; });
    std::ranges::stable_sort(segment.begin(), masked.begin(), comes_before,
                             [&](std::uint64_t i) { return sign * keys[i]; });
  }
  plan.enqueue(test.queue, data, {output.view()});
  output.check(expected);
}

inline void check_quantiles(const hc::quantile_result& found, const sample_set& samples,
                            const counts& offsets, const std::vector<double>& shares) {
  std::vector<real> lower, upper;
  counts sizes;
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    std::vector<real> sorted(samples.values.data() + offsets[s],
                             samples.values.data() + offsets[s + 1]);
    std::erase_if(sorted, [](real x) { return std::isnan(x); });
    std::ranges::sort(sorted);
    sizes.push_back(sorted.size());
    if (sorted.empty()) sorted = {hc::is_integer(samples.type) ? 0 : not_a_number};
    for (const double share : shares) {
      const double rank = static_cast<double>(sorted.size() - 1) * share;
      lower.push_back(sorted[static_cast<std::size_t>(std::floor(rank))]);
      upper.push_back(sorted[static_cast<std::size_t>(std::ceil(rank))]);
    }
  }
  CHECK_SAME(found.counts, sizes);
  CHECK_SAME(spelled(found.lower), spelled(lower));
  CHECK_SAME(spelled(found.upper), spelled(upper));
}

struct distinct_keys {
  std::vector<real> keys;
  counts sizes, offsets = {0};
  /// Each item's place among the keys.
  std::vector<std::int64_t> places;

  /// An item with no key is dropped.
  distinct_keys(const std::vector<std::optional<real>>& given, const counts& segments)
      : places(given.size(), reference::dropped) {
    for (std::size_t s = 0; s + 1 < segments.size(); ++s) {
      std::map<real, counts, decltype(&comes_before)> items(comes_before);
      for (std::size_t i = segments[s]; i < segments[s + 1]; ++i) {
        if (given[i]) items[*given[i]].push_back(i);
      }
      for (const auto& [key, own] : items) {
        for (const std::uint64_t i : own) places[i] = std::ssize(keys);
        keys.push_back(key);
        sizes.push_back(own.size());
      }
      offsets.push_back(keys.size());
    }
  }

  void check(const hc::sparse_result& found) const {
    CHECK_SAME(found.offsets, offsets);
    CHECK_SAME(spelled(found.keys), spelled(keys));
    CHECK_SAME(found.counts, sizes);
  }
};
