#pragma once

#include <histocl/detail/input/shape.hpp>

namespace histocl {
namespace detail {

/// by_bin() of no values has dropped its lists' spare room, which they still have as a payload.
inline bool picks_nothing(const dataset_state& data) { return data.picks && data.items.size == 0; }

/// Any value but zero, of either sign. Bits are compared, as a device may flush denormals.
inline fragment is_not_zero(scalar_type type) {
  if (is_integer(type)) return {"x != 0"};
  return {.code = type == scalar_type::float64 ? "as_ulong(x) << 1 != 0" : "as_uint(x) << 1 != 0",
          .reads_keys_only = true};
}

inline void require_no_segments(const dataset_state& data) {
  if (data.has_segments()) throw argument_error("the dataset has segments already");
}

inline dataset_state with_coordinates(const columns& coordinates) {
  dataset_state data;
  for (const column& each : data.take(coordinates, "the coordinates")) data.add_coordinate({each});
  return data;
}

inline dataset_state with_samples(const input& samples) {
  dataset_state data{{{}, samples.size(), {}, state_of(samples).length}};
  data.items.sources.push_back(source_of(samples));
  data.coordinates.emplace_back(1);
  return data;
}

}  // namespace detail

HISTOCL_INLINE dataset::dataset(detail::dataset_state state) : state_(std::move(state)) {}
HISTOCL_INLINE dataset::dataset(const columns& coordinates)
    : state_(detail::with_coordinates(coordinates)) {}
HISTOCL_INLINE dataset::dataset(const input& samples) : state_(detail::with_samples(samples)) {}
HISTOCL_INLINE dataset::dataset(const view& samples) : dataset(input(samples)) {}

HISTOCL_INLINE std::size_t dataset::size() const { return state_->items.size; }
HISTOCL_INLINE std::size_t dataset::channels() const { return state_->channels; }
HISTOCL_INLINE std::size_t dataset::dimensions() const { return state_->dimensions(); }

HISTOCL_INLINE dataset dataset::against(const columns& coordinate) const {
  if (coordinate.count() != 1 && coordinate.count() != channels()) {
    throw argument_error(detail::concat("against: ", coordinate.count(), " columns for ",
                                        channels(), " channels; give one each, or one for all"));
  }
  detail::dataset_state result = *state_;
  result.add_coordinate(result.take(coordinate, "each coordinate"));
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::masked(const columns& mask) const {
  detail::dataset_state result = *state_;
  const detail::channel_columns values = result.take_for_channels(mask, "the mask");
  result.add_condition(values, detail::is_not_zero(result.source_of(values).type));
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::where(const unary_function& predicate) const {
  if (dimensions() != 1) {
    throw argument_error(detail::concat("a predicate takes 1 sample, but each item has ",
                                        channels() * dimensions(),
                                        "; say which, with where(values, predicate)"));
  }
  detail::dataset_state result = *state_;
  result.add_condition(state_->coordinates.front(), detail::state_of(predicate));
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::where(const columns& values,
                                      const unary_function& predicate) const {
  detail::dataset_state result = *state_;
  result.add_condition(result.take_for_channels(values, "the predicate's values"),
                       detail::state_of(predicate));
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::weighted(const columns& weights, weight_options options) const {
  detail::dataset_state result = *state_;
  std::vector<detail::channel_columns> for_all;
  for (const detail::column& each : result.take(weights, "the weights")) for_all.push_back({each});
  result.set_weights(std::move(for_all), std::move(options));
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::carrying(const input& payload) const {
  if (!detail::picks_nothing(*state_))
    detail::require_as_many("the payload", payload.size(), size());
  detail::dataset_state result = *state_;
  result.set_payload(payload);
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::moving(const std::vector<records>& payloads) const {
  detail::dataset_state result = *state_;
  for (const records& each : payloads) {
    if (each.size() != size() && !detail::picks_nothing(*state_)) {
      throw argument_error(detail::concat("moving: payload ", result.records.size(), " must have ",
                                          size(), " items, not ", each.size(), " (",
                                          each.values().size(), " of ", each.values().type(),
                                          ", in records of ", each.width(), " elements)"));
    }
    result.records.push_back(each);
    result.payload_size = size();
  }
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::indexed(const view& numbers) const {
  using detail::concat;
  if (!is_integer(numbers.type()))
    throw argument_error(concat("indexed: the numbers must be integers, not ", numbers.type()));
  if (size() == 0 && !numbers.empty())
    throw argument_error(
        concat("indexed: ", numbers.size(), " numbers of no items; slice the numbers to none too"));
  if (state_->picks || state_->items.length || state_->has_segments() || state_->is_sorted ||
      state_->payload || !state_->records.empty()) {
    throw argument_error(
        "indexed or by_bin: call it once, on values that have no length, segments, payload or "
        "sorted() yet");
  }
  if (numbers.is_on_host() || detail::is_on_host(*state_))
    throw argument_error("indexed: host memory can't be read by number; upload it");

  detail::dataset_state result = *state_;
  detail::source_list& items = result.items;
  detail::fragment& picks = result.picks.emplace();
  result.pick_type = numbers.type();
  picks.arguments = {detail::value_argument("size", std::uint64_t{items.size})};
  if (items.image) {
    const std::uint64_t width = std::max<std::size_t>(items.image->width, 1);
    picks.arguments.push_back(detail::value_argument("row_length", width));
  }
  picks.code = concat("histocl_checked_index(",
                      detail::read_view(numbers, "item_numbers", "i", picks.arguments),
                      ", size, histocl_status)");
  for (detail::source& each : items.sources) {
    each.picked = {each.stored && each.stored->order == detail::arrangement::records,
                   items.image.has_value()};
    each.stored.reset();
    each.is_image_object = false;
  }
  items.size = numbers.size();
  items.image.reset();
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::with_length(const view& length) const {
  detail::refuse_tiles(*state_, "with_length");
  detail::dataset_state result = *state_;
  result.items.length = detail::checked_length(length);
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::segmented(const view& offsets) const {
  detail::require_no_segments(*state_);
  detail::require_packed(offsets, "segmented: the offsets");
  if (!is_integer(offsets.type()) || offsets.empty()) {
    throw argument_error(detail::concat("segmented: the offsets must be at least 1 integer, not ",
                                        offsets.size(), " of ", offsets.type()));
  }
  detail::dataset_state result = *state_;
  result.offsets = offsets;
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::in_rows(std::size_t rows) const {
  detail::require_no_segments(*state_);
  if (rows == 0 || size() % rows != 0) {
    throw argument_error(
        detail::concat("in_rows: ", size(), " items don't divide into ", rows, " equal rows"));
  }
  detail::dataset_state result = *state_;
  result.rows = rows;
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::in_tiles(std::size_t width, std::size_t height) const {
  using detail::concat;
  detail::require_no_segments(*state_);
  if (!state_->items.image || size() == 0)
    throw argument_error("in_tiles: the dataset must be an image with at least one pixel");
  if (state_->items.length) throw argument_error("in_tiles takes no length on the device");
  if (width == 0 || height == 0)
    throw argument_error(concat("in_tiles: a tile of ", width, " x ", height, " has no pixels"));
  const detail::picture image = *state_->items.image;
  const detail::tiling cut{image,
                           {(std::min)(width, image.width), (std::min)(height, image.height)}};
  // Kernels find a pixel in 32 bits.
  if ((std::max)(cut.count() * cut.tile.height, image.width) >> 31 != 0)
    throw argument_error(
        concat("in_tiles: ", image, " pixels are too many for tiles of ", cut.tile));
  detail::dataset_state result = *state_;
  result.cut_into(cut);
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset dataset::sorted() const {
  detail::dataset_state result = *state_;
  result.is_sorted = true;
  return dataset(std::move(result));
}

HISTOCL_INLINE dataset channels(const columns& samples) {
  detail::dataset_state state{.items = {}, .channels = samples.count()};
  state.add_coordinate(state.take(samples, "the channels"));
  return detail::access::make<dataset>(std::move(state));
}

HISTOCL_INLINE dataset boxes(const columns& lows, const columns& highs, box_ends ends) {
  using detail::concat;
  if (highs.count() != lows.count()) {
    throw argument_error(
        concat("boxes: ", highs.count(), " columns of highs for ", lows.count(), " of lows"));
  }
  detail::dataset_state state = detail::with_coordinates(lows);
  state.highs = state.take(highs, "the highs");
  state.is_half_open = ends == box_ends::half_open;
  for (std::size_t k = 0; k < state.dimensions(); ++k) {
    const scalar_type low = state.source_of(state.coordinates[k]).type;
    const scalar_type high = state.source_of(state.highs[k]).type;
    if (high != low)
      throw argument_error(
          concat("boxes: the highs of axis ", k, " must be ", low, " as its lows are, not ", high));
  }
  return detail::access::make<dataset>(std::move(state));
}

HISTOCL_INLINE dataset detail::weighted_by_channel(const dataset& data,
                                                   const std::vector<columns>& weights,
                                                   weight_options options) {
  dataset_state state = state_of(data);
  std::vector<channel_columns> taken;
  taken.reserve(weights.size());
  for (const columns& each : weights) taken.push_back(state.take_for_channels(each, "the weights"));
  state.set_weights(std::move(taken), std::move(options));
  return access::make<dataset>(std::move(state));
}

HISTOCL_INLINE std::size_t detail::segments_of(const dataset& data) {
  return state_of(data).segments();
}

HISTOCL_INLINE dataset detail::samples_of(const dataset& whole) {
  dataset_state data = state_of(whole);
  refuse_boxes(data, "an operation on single samples");
  data.join_tiles();
  dataset_state result{data.items, data.channels, data.coordinates, data.conditions};
  result.first_item = data.first_item;
  result.picks = data.picks;
  result.drop_unused_sources();
  return access::make<dataset>(std::move(result));
}

}  // namespace histocl
