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

}  // namespace detail

HISTOCL_INLINE dataset::dataset(const columns& coordinates) {
  for (const detail::column& each : state_.take(coordinates, "the coordinates")) {
    state_.add_coordinate({each});
  }
}

HISTOCL_INLINE dataset::dataset(const input& samples)
    : state_{{{}, samples.size(), {}, detail::state_of(samples).length},
             1,
             {std::vector<detail::column>(1)}} {
  state_.items.sources.push_back(detail::source_of(samples));
}

HISTOCL_INLINE dataset dataset::against(const columns& coordinate) const {
  if (coordinate.count() != 1 && coordinate.count() != channels()) {
    throw argument_error(detail::concat("against: ", coordinate.count(), " columns for ",
                                        channels(), " channels; give one each, or one for all"));
  }
  dataset result = *this;
  result.state_.add_coordinate(result.state_.take(coordinate, "each coordinate"));
  return result;
}

HISTOCL_INLINE dataset dataset::masked(const columns& mask) const {
  dataset result = *this;
  const detail::channel_columns values = result.state_.take_for_channels(mask, "the mask");
  result.state_.add_condition(values, detail::is_not_zero(result.state_.source_of(values).type));
  return result;
}

HISTOCL_INLINE dataset dataset::where(const unary_function& predicate) const {
  if (dimensions() != 1) {
    throw argument_error(detail::concat("a predicate takes 1 sample, but each item has ",
                                        channels() * dimensions(),
                                        "; say which, with where(values, predicate)"));
  }
  dataset result = *this;
  result.state_.add_condition(state_.coordinates.front(), detail::state_of(predicate));
  return result;
}

HISTOCL_INLINE dataset dataset::where(const columns& values,
                                      const unary_function& predicate) const {
  dataset result = *this;
  result.state_.add_condition(result.state_.take_for_channels(values, "the predicate's values"),
                              detail::state_of(predicate));
  return result;
}

HISTOCL_INLINE dataset dataset::weighted(const columns& weights, weight_options options) const {
  dataset result = *this;
  std::vector<detail::channel_columns> for_all;
  for (const detail::column& each : result.state_.take(weights, "the weights"))
    for_all.push_back({each});
  result.state_.set_weights(std::move(for_all), std::move(options));
  return result;
}

HISTOCL_INLINE dataset dataset::carrying(const input& payload) const {
  if (!detail::picks_nothing(state_))
    detail::require_as_many("the payload", payload.size(), size());
  dataset result = *this;
  result.state_.set_payload(payload);
  return result;
}

HISTOCL_INLINE dataset dataset::moving(const std::vector<records>& payloads) const {
  dataset result = *this;
  for (const records& each : payloads) {
    if (each.size() != size() && !detail::picks_nothing(state_)) {
      throw argument_error(detail::concat("moving: payload ", result.state_.records.size(),
                                          " must have ", size(), " items, not ", each.size(), " (",
                                          each.values().size(), " of ", each.values().type(),
                                          ", in records of ", each.width(), " elements)"));
    }
    result.state_.records.push_back(each);
    result.state_.payload_size = size();
  }
  return result;
}

HISTOCL_INLINE dataset dataset::indexed(const view& numbers) const {
  using detail::concat;
  if (!is_integer(numbers.type()))
    throw argument_error(concat("indexed: the numbers must be integers, not ", numbers.type()));
  if (size() == 0 && !numbers.empty())
    throw argument_error(
        concat("indexed: ", numbers.size(), " numbers of no items; slice the numbers to none too"));
  if (state_.picks || state_.items.length || state_.has_segments() || state_.is_sorted ||
      state_.payload || !state_.records.empty()) {
    throw argument_error(
        "indexed or by_bin: call it once, on values that have no length, segments, payload or "
        "sorted() yet");
  }
  if (numbers.is_on_host() || detail::is_on_host(state_))
    throw argument_error("indexed: host memory can't be read by number; upload it");

  dataset result = *this;
  detail::source_list& items = result.state_.items;
  detail::fragment& picks = result.state_.picks.emplace();
  result.state_.pick_type = numbers.type();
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
  return result;
}

HISTOCL_INLINE dataset dataset::with_length(const view& length) const {
  detail::refuse_tiles(state_, "with_length");
  dataset result = *this;
  result.state_.items.length = detail::checked_length(length);
  return result;
}

HISTOCL_INLINE dataset dataset::segmented(const view& offsets) const {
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

HISTOCL_INLINE dataset dataset::in_rows(std::size_t rows) const {
  require_no_segments();
  if (rows == 0 || size() % rows != 0) {
    throw argument_error(
        detail::concat("in_rows: ", size(), " items don't divide into ", rows, " equal rows"));
  }
  dataset result = *this;
  result.state_.rows = rows;
  return result;
}

HISTOCL_INLINE dataset dataset::in_tiles(std::size_t width, std::size_t height) const {
  using detail::concat;
  require_no_segments();
  if (!state_.items.image || size() == 0)
    throw argument_error("in_tiles: the dataset must be an image with at least one pixel");
  if (state_.items.length) throw argument_error("in_tiles takes no length on the device");
  if (width == 0 || height == 0)
    throw argument_error(concat("in_tiles: a tile of ", width, " x ", height, " has no pixels"));
  const detail::picture image = *state_.items.image;
  const detail::tiling cut{image,
                           {(std::min)(width, image.width), (std::min)(height, image.height)}};
  // Kernels find a pixel in 32 bits.
  if ((std::max)(cut.count() * cut.tile.height, image.width) >> 31 != 0)
    throw argument_error(
        concat("in_tiles: ", image, " pixels are too many for tiles of ", cut.tile));
  dataset result = *this;
  result.state_.cut_into(cut);
  return result;
}

HISTOCL_INLINE dataset dataset::sorted() const {
  dataset result = *this;
  result.state_.is_sorted = true;
  return result;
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
  detail::dataset_state state = detail::state_of(dataset(lows));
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
