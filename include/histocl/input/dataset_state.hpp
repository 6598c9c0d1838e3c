#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/input/columns.hpp>
#include <histocl/weights.hpp>

namespace histocl {

/// The most axes of one histogram.
inline constexpr std::size_t dimension_limit = 8;

namespace detail {

/// An item is kept if `predicate` holds for its value in `values`.
struct condition {
  column values;
  fragment predicate;
};

struct dataset_state {
  source_list items;
  std::size_t channels = 1;
  /// For each axis, a column for each channel or one for all.
  std::vector<std::vector<column>> coordinates = {};
  std::vector<condition> conditions = {};
  std::vector<column> weights = {};
  weight_options weighting = {};
  /// At most one of these two is set.
  std::optional<view> offsets = {};
  std::optional<std::size_t> rows = {};
  bool is_sorted = false;
  /// What computed inputs add to the item number, in a chunk of a stream.
  std::uint64_t first_item = 0;
  /// Read by item number, and so not among `items`.
  std::optional<source> payload = {};
  std::size_t payload_size = 0;

  std::size_t dimensions() const { return coordinates.size(); }
  bool has_segments() const { return offsets || rows; }
  std::size_t segments() const { return offsets ? offsets->size() - 1 : rows.value_or(1); }
  const source& source_of(const column& values) const { return items.sources[values.source]; }

  const column& coordinate(std::size_t channel, std::size_t dimension) const {
    return coordinates[dimension][coordinates[dimension].size() == 1 ? 0 : channel];
  }

  /// Whether kernels take one channel at a time and look its axes up, where otherwise they have
  /// code for each. That needs each coordinate's columns to be in one source.
  bool is_table() const {
    constexpr std::size_t pixel_columns = 4;
    const auto is_one_source = [](const std::vector<column>& each) {
      return std::ranges::count(each, each.front().source, &column::source) == std::ssize(each);
    };
    return (channels > pixel_columns || channels * dimensions() > dimension_limit) &&
           std::ranges::all_of(coordinates, is_one_source);
  }

  template <class Visit>
  void for_each_column(const Visit& visit) {
    for (std::vector<column>& each : coordinates) std::ranges::for_each(each, visit);
    for (condition& each : conditions) visit(each.values);
    std::ranges::for_each(weights, visit);
  }

  /// Forgets the sources that no column refers to.
  void drop_unused_sources() {
    std::vector<column> used;
    for_each_column([&](const column& each) { used.push_back(each); });
    const source_list all = std::exchange(items, {});
    used = items.take(all, std::move(used), "");
    auto next = used.begin();
    for_each_column([&](column& each) { each = *next++; });
  }

  void set_payload(const input& values) {
    if (state_of(values).length)
      throw argument_error("values that are read by item number can't have with_length");
    payload = detail::source_of(values);
    payload_size = values.size();
  }

  std::vector<column> take(const columns& values, std::string_view what) {
    return items.take(state_of(values).items, state_of(values).picked, what);
  }

  column take_one(const columns& values, std::string_view what) {
    if (values.count() != 1) {
      throw argument_error(concat(what, " must be one column, not ", values.count()));
    }
    return take(values, what).front();
  }

  void add_coordinate(std::vector<column> picked) {
    coordinates.push_back(std::move(picked));
    if (dimensions() > dimension_limit) {
      throw argument_error(concat("a histogram has at most ", dimension_limit, " axes"));
    }
    if (channels * dimensions() > dimension_limit && !is_table()) {
      throw argument_error(concat(channels, " channels of ", dimensions(), " axes from separate ",
                                  "inputs are more than ", dimension_limit,
                                  "; give them as one interleaved or planar view"));
    }
  }
};

/// Any value but zero, of either sign. Bits are compared, as a device may flush denormals.
inline fragment is_not_zero(scalar_type type) {
  if (is_integer(type)) return {"x != 0"};
  return {.code = type == scalar_type::float64 ? "as_ulong(x) << 1 != 0" : "as_uint(x) << 1 != 0",
          .reads_keys_only = true};
}

}  // namespace detail
}  // namespace histocl
