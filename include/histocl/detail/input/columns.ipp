#pragma once

#include <histocl/detail/input/source.hpp>

namespace histocl {
namespace detail {

/// An image in a buffer, with rows of `old_width` pixels, cut down to `part`.
inline source crop_stored(const source& whole, storage place, std::size_t old_width,
                          const rectangle& part) {
  const auto index_of = [&](std::size_t x, std::size_t y, std::size_t column) {
    return place.index_of(y * old_width + x, y, column);
  };
  if (part.width == 0 || part.height == 0) {
    place.data = place.data.slice(0, 0);
  } else {
    const std::size_t first = index_of(part.x, part.y, 0);
    const std::size_t last =
        index_of(part.x + part.width - 1, part.y + part.height - 1, whole.columns - 1);
    place.data = place.data.slice(first, last + 1 - first);
  }
  place.row_gap = place.row_gap.value_or(0) + (old_width - part.width) * place.item_step;
  return stored_source(std::move(place), whole.columns);
}

inline source crop(source whole, std::size_t old_width, const rectangle& part) {
  if (whole.stored) return crop_stored(whole, *whole.stored, old_width, part);
  for (argument& each : whole.element.arguments) {
    if (each.is_image()) continue;
    const auto before = value_of_argument<std::uint32_t>(each);
    const std::size_t after =
        each.name == "width" ? part.width : before + (each.name == "x" ? part.x : part.y);
    each = value_argument(each.name, static_cast<std::uint32_t>(after));
  }
  return whole;
}

inline std::size_t items_in(std::string_view caller, const view& values, std::size_t count) {
  require_packed(values, concat(caller, ": the view"));
  require_column_count(concat(caller, ": count"), count);
  if (values.size() % count != 0) {
    throw argument_error(
        concat(caller, ": ", values.size(), " values don't divide into ", count, " columns"));
  }
  return values.size() / count;
}

HISTOCL_INLINE columns columns_of(source whole, std::size_t size, std::optional<picture> image) {
  columns_state state{{{}, size, image}, std::vector<column>(whole.columns)};
  for (std::size_t index = 0; index < whole.columns; ++index) state.picked[index].index = index;
  state.items.sources.push_back(std::move(whole));
  return access::make<columns>(std::move(state));
}

inline columns_state side_by_side(std::span<const input> inputs) {
  if (inputs.empty()) throw argument_error("columns: there must be at least one input");
  columns_state all;
  for (const input& each : inputs) {
    const source_list one{{source_of(each)}, each.size(), {}, state_of(each).length};
    all.picked.push_back(all.items.take(one, {{}}, concat("input ", all.picked.size())).front());
  }
  return all;
}

}  // namespace detail

HISTOCL_INLINE columns::columns(detail::columns_state state) : state_(std::move(state)) {}
HISTOCL_INLINE columns::columns(std::span<const input> inputs)
    : state_(detail::side_by_side(inputs)) {}

HISTOCL_INLINE columns::columns(const input& only) : columns(std::span(&only, 1)) {}
HISTOCL_INLINE columns::columns(const view& only) : columns(input(only)) {}
HISTOCL_INLINE columns::columns(std::initializer_list<input> inputs) : columns(std::span(inputs)) {}
HISTOCL_INLINE columns::columns(const std::vector<input>& inputs) : columns(std::span(inputs)) {}

HISTOCL_INLINE std::size_t columns::count() const { return state_->picked.size(); }
HISTOCL_INLINE std::size_t columns::size() const { return state_->items.size; }

HISTOCL_INLINE columns columns::select(const std::vector<std::size_t>& numbers) const {
  if (numbers.empty()) throw argument_error("select: there must be at least one column");
  detail::columns_state chosen{state_->items, {}};
  for (const std::size_t each : numbers) {
    if (each >= count()) {
      throw argument_error(
          detail::concat("select: there is no column ", each, " among 0 to ", count() - 1));
    }
    chosen.picked.push_back(state_->picked[each]);
  }
  return columns(std::move(chosen));
}

HISTOCL_INLINE columns columns::region(const rectangle& part) const {
  if (!state_->items.image) throw argument_error("region: only an image has regions");
  const detail::picture whole = *state_->items.image;
  if (part.x > whole.width || part.width > whole.width - part.x || part.y > whole.height ||
      part.height > whole.height - part.y) {
    throw argument_error(detail::concat("region: ", part.width, " x ", part.height, " pixels at (",
                                        part.x, ", ", part.y, ") reach outside the image of ",
                                        whole));
  }
  detail::columns_state cropped = *state_;
  for (detail::source& each : cropped.items.sources) each = detail::crop(each, whole.width, part);
  cropped.items.size = part.width * part.height;
  cropped.items.image = {part.width, part.height};
  return columns(std::move(cropped));
}

HISTOCL_INLINE columns interleaved(const view& values, std::size_t count) {
  const std::size_t size = detail::items_in("interleaved", values, count);
  return detail::columns_of(detail::stored_source({.data = values, .item_step = count}, count),
                            size, {});
}

HISTOCL_INLINE columns planar(const view& values, std::size_t count) {
  const std::size_t size = detail::items_in("planar", values, count);
  return detail::columns_of(
      detail::stored_source({values, detail::arrangement::planes, 1, size}, count), size, {});
}

}  // namespace histocl
