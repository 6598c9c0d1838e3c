#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <histocl/input/columns.hpp>
#include <histocl/input/function.hpp>
#include <histocl/input/records.hpp>
#include <histocl/weights.hpp>

namespace histocl {

namespace detail {

struct dataset_state;

}  // namespace detail

/// What an operation reads: each item's coordinates, and optionally a mask, weights and segments.
/// An input is a dataset with one coordinate; `points`, `channels` and `boxes` make the others.
/// Each method returns a new dataset, and all of them combine.
class dataset {
 public:
  /// Each column is a coordinate.
  dataset(const columns& coordinates);

  dataset(const input& samples);

  dataset(const view& samples);

  template <scalar T, class Allocator>
  dataset(const compute::vector<T, Allocator>& samples) : dataset(view(samples)) {}

  template <device_iterator Iterator>
  dataset(const Iterator& first, const Iterator& last) : dataset(input(first, last)) {}

  dataset(const expression& code, scalar_type type, std::size_t size)
      : dataset(input(code, type, size)) {}

  /// The number of items, or its upper bound where the device holds the length.
  std::size_t size() const;
  std::size_t channels() const;
  std::size_t dimensions() const;

  /// With one more coordinate: a column for each channel, or one for all.
  dataset against(const columns& coordinate) const;

  /// Drops the items whose `mask` is zero: a column for each channel, or one for all.
  dataset masked(const columns& mask) const;

  /// Drops from each channel the items for whose sample `predicate` does not hold.
  dataset where(const unary_function& predicate) const;

  /// Drops the items for whose value the predicate does not hold: in a column of `values` for each
  /// channel, or in one for all.
  dataset where(const columns& values, const unary_function& predicate) const;

  /// A histogram then keeps statistics of each of these columns in each bin.
  dataset weighted(const columns& weights, weight_options options = {}) const;

  /// A grouping then lists each item's value of `payload` in place of its number.
  dataset carrying(const input& payload) const;

  /// A grouping then also moves each of these into the order of its bins, in the same fill.
  dataset moving(const std::vector<records>& payloads) const;

  /// Item `k` is then this dataset's item `numbers[k]`, with all its columns: a table's rows, say.
  /// What is added afterwards goes by `k`, and that must include any length, segments or payload.
  dataset indexed(const view& numbers) const;

  /// The first `length[0]` items, where `length` is one integer on the device.
  dataset with_length(const view& length) const;

  /// A batch: segment `s` is the items from `offsets[s]` to `offsets[s + 1] - 1`. The offsets are
  /// integers that never decrease; items before the first and from the last on are dropped.
  dataset segmented(const view& offsets) const;

  /// A batch of `rows` equally long segments.
  dataset in_rows(std::size_t rows) const;

  /// A batch with a segment for each tile of an image, row by row. Tiles at the right and at the
  /// bottom may be cut short, but count whole towards `size()`. For histograms and quantiles.
  dataset in_tiles(std::size_t width, std::size_t height) const;

  /// Promises that the samples of each segment ascend, with any NaN last, so that a histogram may
  /// search for its edges. It is not checked; a broken promise gives wrong counts, and no more.
  dataset sorted() const;

 private:
  friend struct detail::access;
  explicit dataset(detail::dataset_state state);

  detail::shared_state<detail::dataset_state> state_;
};

/// One histogram with an axis for each column.
inline dataset points(const columns& coordinates) { return coordinates; }

/// A histogram for each column, all in one pass.
dataset channels(const columns& samples);

/// Whether a box includes its high end.
enum class box_ends : std::uint8_t { closed, half_open };

/// Items that reach from `lows` to `highs` on each axis, and are in every bin that they overlap.
/// With one column of each they are intervals. For histograms and groupings.
dataset boxes(const columns& lows, const columns& highs, box_ends ends = box_ends::closed);

namespace detail {

/// As `weighted`, where each of the weights has a column for each channel, or one for all.
dataset weighted_by_channel(const dataset& data, const std::vector<columns>& weights,
                            weight_options options);

std::size_t segments_of(const dataset& data);

/// The coordinates and conditions alone.
dataset samples_of(const dataset& whole);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/dataset.ipp>
#endif
