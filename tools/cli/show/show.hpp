#pragma once

// Results as text, for people and for programs.

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include <histocl/number.hpp>
#include <histocl/tuning/device_limits.hpp>

namespace histocl::cli::show {

struct binned {
  std::string title;
  /// Empty for an axis that has none.
  std::vector<number> edges;
  /// With the two extra bins under `has_flow`.
  std::vector<std::uint64_t> counts;
  std::uint64_t samples;
  bool has_flow, is_closed, is_even;

  std::size_t bins() const { return counts.size() - (has_flow ? 2 : 0); }
  std::uint64_t count(std::size_t bin) const { return counts[bin + (has_flow ? 1 : 0)]; }
  std::uint64_t dropped() const {
    return samples - std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }
};

struct device {
  detail::device_limits limits;
  std::string type, platform, driver;
  std::uint64_t memory_bytes;
  bool is_chosen;
};

/// A bar for each bin or, given a grouping's items, the first few of each.
std::string terminal(const binned& result, const std::vector<std::uint64_t>* items = nullptr);
std::string terminal(const std::vector<device>& devices);

std::string svg(const binned& result);
std::string csv(const binned& result);

std::string json(const binned& result);
std::string json(const std::vector<std::uint64_t>& offsets,
                 const std::vector<std::uint64_t>& items);
std::string json(const std::vector<device>& devices);

/// One line of valid UTF-8, with a space for each control character.
std::string printable(const std::string& text);

}  // namespace histocl::cli::show
