#pragma once

// What is tuned: each workload gives one entry.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/tuning/entry.hpp>
#include <histocl/scalar_type.hpp>

namespace histocl::tune {

enum class operation : std::uint8_t { histogram, grouping, scan, count_if };

struct workload {
  /// Such as "histogram-f32-256-large".
  std::string name;
  operation kind;
  scalar_type type;
  /// What it is timed at. That is the most bins of the band, so what fits there fits all over it.
  std::size_t bins, items;
  detail::entry_key key;
  /// The samples are the user's, not generated.
  bool is_on_input = false;

  detail::plan_key plan_key() const { return {key.operation, key.sample_bytes, bins, items}; }
};

enum class trial_role : std::uint8_t {
  scored,
  /// Only finalists run on it, to show that they hold on other data and all over the band.
  guard,
  /// A guard with few items, which every candidate runs on first. At full size, a CPU's strategy
  /// could keep a GPU busy until its watchdog resets it.
  probe
};

/// One input that a workload's candidates run on.
struct trial {
  /// A distribution, or "input".
  std::string samples;
  std::size_t bins, items;
  trial_role role;
};

/// The most common first. A large input has about `large_bytes`.
std::vector<workload> standard_workloads(std::size_t large_bytes, bool is_cpu);

/// Every operation and band of bins on the user's `items` samples.
std::vector<workload> input_workloads(scalar_type type, std::size_t items);

/// Those whose names have one of `wanted` between dashes; all, if there is none.
std::vector<workload> select(std::vector<workload> all, const std::vector<std::string>& wanted);

/// The scored ones first.
std::vector<trial> trials_of(const workload& work);

std::string to_string(const trial& input);

}  // namespace histocl::tune
