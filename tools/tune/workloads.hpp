#pragma once

// What is tuned: each workload gives one entry.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/tuning/entry.hpp>
#include <histocl/scalar_type.hpp>

namespace histocl::tune {

enum class operation : std::uint8_t {
  histogram,
  scan,
  count_if,
  // Histograms of two columns: samples and weights, or two coordinates.
  weighted,
  exact,
  joint,
  // Groupings: stable, in any order, of short segments, with records, and of points in space.
  grouping,
  unordered,
  segmented,
  moving,
  cell
};

constexpr bool is_grouping(operation kind) { return kind >= operation::grouping; }
constexpr bool has_two_columns(operation kind) {
  return kind >= operation::weighted && !is_grouping(kind);
}

/// How many samples one record has. An item's record lies where its number says, from the start of
/// the samples, so a cell list moves its own points.
constexpr std::size_t record_width(operation kind) {
  return kind == operation::cell ? 3 : kind == operation::moving ? 4 : 0;
}

/// How many samples an item reads.
constexpr std::size_t samples_per_item(operation kind) {
  return has_two_columns(kind) ? 2 : std::max<std::size_t>(record_width(kind), 1);
}

/// Segments are this long, but for the last. Longer ones keep the offsets fewer than the items.
constexpr std::size_t segment_length(std::size_t bins) {
  return std::max<std::size_t>(2500, 2 * bins);
}

/// The second column is the first, so many items later. The two then lie apart and equally aligned.
constexpr std::size_t second_column(std::size_t items) { return (items + 1023) / 1024 * 1024; }

constexpr std::size_t dimensions_of(operation kind) {
  return kind == operation::cell ? 3 : kind == operation::joint ? 2 : 1;
}

/// The bins of each axis. Together the axes have about `bins`, and no more.
inline std::size_t side_of(operation kind, std::size_t bins) {
  const double root = std::pow(bins, 1 / static_cast<double>(dimensions_of(kind)));
  return static_cast<std::size_t>(root + 1e-9);
}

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
  /// Only finalists run on it, to show that they hold on other data.
  guard,
  /// A guard with other bins or items, and so with a plan of its own.
  band_end,
  /// Few items for the scored trials' plan, which every candidate runs on first. At full size, a
  /// CPU's strategy could keep a GPU busy until its watchdog resets it.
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
std::vector<workload> standard_workloads(std::size_t large_bytes, bool is_cpu,
                                         bool has_doubles = true);

/// Every operation and band of bins on the user's `items` samples.
std::vector<workload> input_workloads(scalar_type type, std::size_t items);

/// For a plan that an application has made. Its entry covers those bins and about so many items.
workload workload_like(const detail::plan_key& shape, std::size_t large_bytes);

/// The scored ones first.
std::vector<trial> trials_of(const workload& work);

std::string to_string(const trial& input);

}  // namespace histocl::tune
