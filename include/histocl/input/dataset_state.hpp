#pragma once

// What a `dataset` holds. None of it is for users.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/input/source.hpp>
#include <histocl/input/columns.hpp>
#include <histocl/input/records.hpp>
#include <histocl/weights.hpp>

namespace histocl {

namespace detail {

/// A column for each channel, or one for all.
using channel_columns = std::vector<column>;

/// A channel keeps an item if `predicate` holds for its value in `values`.
struct condition {
  channel_columns values;
  fragment predicate;
};

/// An image that is read tile by tile, as if its tiles lay one below the other.
struct tiling {
  picture image, tile;

  std::size_t across() const { return divide_up(image.width, tile.width); }
  std::size_t count() const { return across() * divide_up(image.height, tile.height); }
};

struct dataset_state {
  source_list items;
  std::size_t channels = 1;
  /// One for each axis.
  std::vector<channel_columns> coordinates = {};
  std::vector<condition> conditions = {};
  std::vector<channel_columns> weights = {};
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
  /// Moved by item number. There are `payload_size` of each.
  std::vector<histocl::records> records = {};
  /// Gives the number under which item `i` is read from the sources that are `picked`.
  std::optional<fragment> picks = {};
  scalar_type pick_type = scalar_type::uint32;
  /// The tiles are then the `rows`, and `items` has the size of them all, padding included.
  std::optional<tiling> tiles = {};
  /// Where items are boxes: the far end on each axis.
  std::vector<column> highs = {};
  bool is_half_open = false;

  bool has_boxes() const { return !highs.empty(); }
  bool has_conditions() const { return !conditions.empty() || tiles; }
  std::size_t dimensions() const { return coordinates.size(); }
  bool has_segments() const { return offsets || rows; }
  std::size_t segments() const { return offsets ? offsets->size() - 1 : rows.value_or(1); }
  const source& source_of(const column& values) const { return items.sources[values.source]; }
  const source& source_of(const channel_columns& values) const { return source_of(values.front()); }

  /// Of the first coordinate.
  scalar_type sample_type() const { return source_of(coordinates.front()).type; }

  const column& coordinate(std::size_t channel, std::size_t dimension) const {
    return coordinates[dimension][coordinates[dimension].size() == 1 ? 0 : channel];
  }

  /// Whether channels have conditions or weights of their own.
  bool differs_by_channel() const;

  /// Whether kernels take one channel at a time and look its columns and axes up, where otherwise
  /// they have code for each. That needs each coordinate's columns to be in one source.
  bool is_table() const;

  template <class Visit>
  void for_each_column(const Visit& visit) {
    for (channel_columns& each : coordinates) std::ranges::for_each(each, visit);
    for (condition& each : conditions) std::ranges::for_each(each.values, visit);
    for (channel_columns& each : weights) std::ranges::for_each(each, visit);
    std::ranges::for_each(highs, visit);
  }

  /// Forgets the sources that no column refers to.
  void drop_unused_sources();

  void set_payload(const input& values);

  void set_payload(const histocl::records& values);

  void cut_into(const tiling& cut);

  /// Makes the items an image's pixels again, if they were in tiles.
  void join_tiles();

  std::vector<column> take(const columns& values, std::string_view what);

  channel_columns take_for_channels(const columns& values, std::string_view what);

  void add_condition(channel_columns values, fragment predicate);

  void set_weights(std::vector<channel_columns> taken, weight_options options);

  /// Leaves one for each column.
  void check_steps(const std::vector<channel_columns>& taken, weight_options& options) const;

  void require_table_if_channels_differ() const;

  static void require_one_source(const channel_columns& values);

  void add_coordinate(channel_columns picked);
};

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/dataset_state.ipp>
#endif
