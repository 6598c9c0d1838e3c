#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <histocl/input/dataset_state.hpp>
#include <histocl/input/function.hpp>

namespace histocl {

/// What an operation reads: each item's coordinates, and optionally a mask, weights and segments.
/// An input is a dataset with one coordinate; `points` and `channels` make the others. Each method
/// returns a new dataset, and all of them combine.
class dataset {
 public:
  /// Each column is a coordinate.
  dataset(const columns& coordinates) {
    for (const detail::column& each : state_.take(coordinates, "the coordinates")) {
      state_.add_coordinate({each});
    }
  }

  dataset(const input& samples)
      : state_{{{}, samples.size(), {}, detail::state_of(samples).length},
               1,
               {std::vector<detail::column>(1)}} {
    state_.items.sources.push_back(detail::source_of(samples));
  }

  dataset(const view& samples) : dataset(input(samples)) {}

  template <scalar T, class Allocator>
  dataset(const compute::vector<T, Allocator>& samples) : dataset(input(samples)) {}

  template <device_iterator Iterator>
  dataset(const Iterator& first, const Iterator& last) : dataset(input(first, last)) {}

  dataset(const expression& code, scalar_type type, std::size_t size)
      : dataset(input(code, type, size)) {}

  /// The number of items, or its upper bound where the device holds the length.
  std::size_t size() const { return state_.items.size; }
  std::size_t channels() const { return state_.channels; }
  std::size_t dimensions() const { return state_.dimensions(); }

  /// With one more coordinate: a column for each channel, or one for all.
  dataset against(const columns& coordinate) const {
    if (coordinate.count() != 1 && coordinate.count() != channels()) {
      throw argument_error(detail::concat("against: ", coordinate.count(), " columns for ",
                                          channels(), " channels; give one each, or one for all"));
    }
    dataset result = *this;
    result.state_.add_coordinate(result.state_.take(coordinate, "each coordinate"));
    return result;
  }

  /// Drops the items whose `mask` is zero: a column for each channel, or one for all.
  dataset masked(const columns& mask) const {
    dataset result = *this;
    const detail::channel_columns values = result.state_.take_for_channels(mask, "the mask");
    result.state_.add_condition(values, detail::is_not_zero(result.state_.source_of(values).type));
    return result;
  }

  /// Drops from each channel the items for whose sample `predicate` does not hold.
  dataset where(const unary_function& predicate) const {
    if (dimensions() != 1) {
      throw argument_error(detail::concat("where: each item has ", channels() * dimensions(),
                                          " samples; say which, with where(values, predicate)"));
    }
    dataset result = *this;
    result.state_.add_condition(state_.coordinates.front(), detail::state_of(predicate));
    return result;
  }

  /// Drops the items for whose value the predicate does not hold: in a column of `values` for each
  /// channel, or in one for all.
  dataset where(const columns& values, const unary_function& predicate) const {
    dataset result = *this;
    result.state_.add_condition(result.state_.take_for_channels(values, "the predicate's values"),
                                detail::state_of(predicate));
    return result;
  }

  /// A histogram then keeps statistics of each of these columns in each bin.
  dataset weighted(const columns& weights, weight_options options = {}) const {
    dataset result = *this;
    std::vector<detail::channel_columns> for_all;
    for (const detail::column& each : result.state_.take(weights, "the weights"))
      for_all.push_back({each});
    result.state_.set_weights(std::move(for_all), std::move(options));
    return result;
  }

  /// A grouping then lists each item's value of `payload` in place of its number.
  dataset carrying(const input& payload) const {
    detail::require_as_many("the payload", payload.size(), size());
    dataset result = *this;
    result.state_.set_payload(payload);
    return result;
  }

  /// A batch: segment `s` is the items from `offsets[s]` to `offsets[s + 1] - 1`. The offsets are
  /// integers that never decrease; items before the first and from the last on are dropped.
  dataset segmented(const view& offsets) const {
    require_no_segments();
    detail::require_packed(offsets, "segmented: the offsets");
    if (!is_integer(offsets.type()) || offsets.empty()) {
      throw argument_error(detail::concat("segmented: the offsets must be at least 1 integer, not ",
                                          offsets.size(), " of ", offsets.type()));
    }
    dataset result = *this;
    result.state_.offsets = offsets;
    return result;
  }

  /// A batch of `rows` equally long segments.
  dataset in_rows(std::size_t rows) const {
    require_no_segments();
    if (rows == 0 || size() % rows != 0) {
      throw argument_error(
          detail::concat("in_rows: ", size(), " items don't divide into ", rows, " equal rows"));
    }
    dataset result = *this;
    result.state_.rows = rows;
    return result;
  }

  /// Promises that the samples of each segment ascend, with any NaN last, so that a histogram may
  /// search for its edges. It is not checked; a broken promise gives wrong counts, and no more.
  dataset sorted() const {
    dataset result = *this;
    result.state_.is_sorted = true;
    return result;
  }

 private:
  friend struct detail::access;
  explicit dataset(detail::dataset_state state) : state_(std::move(state)) {}

  void require_no_segments() const {
    if (state_.has_segments()) throw argument_error("the dataset has segments already");
  }

  detail::dataset_state state_;
};

/// One histogram with an axis for each column.
inline dataset points(const columns& coordinates) { return coordinates; }

/// A histogram for each column, all in one pass.
inline dataset channels(const columns& samples) {
  detail::dataset_state state{.items = {}, .channels = samples.count()};
  state.add_coordinate(state.take(samples, "the channels"));
  return detail::access::make<dataset>(std::move(state));
}

namespace detail {

/// As `weighted`, where each of the weights has a column for each channel, or one for all.
inline dataset weighted_by_channel(const dataset& data, const std::vector<columns>& weights,
                                   weight_options options) {
  dataset_state state = state_of(data);
  std::vector<channel_columns> taken;
  taken.reserve(weights.size());
  for (const columns& each : weights) taken.push_back(state.take_for_channels(each, "the weights"));
  state.set_weights(std::move(taken), std::move(options));
  return access::make<dataset>(std::move(state));
}

}  // namespace detail
}  // namespace histocl
