#pragma once

// A dataset's shape is what a program is built from: all but its buffers, sizes and constants.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/input/dataset.hpp>

namespace histocl::detail {

/// It keeps no buffer alive.
inline dataset_state shape_of(dataset_state data) {
  const auto forget = [](view& elements) { elements = view(nullptr, elements.type(), 0); };
  for (source& each : data.items.sources) {
    each.element = shape_of(std::move(each.element));
    if (each.stored) forget(each.stored->data);
  }
  for (condition& each : data.conditions) each.predicate = shape_of(std::move(each.predicate));
  if (data.items.length) forget(*data.items.length);
  if (data.offsets) forget(*data.offsets);
  return data;
}

template <class Value>
void require_as_planned(std::string_view what, const Value& planned, const Value& given) {
  if (planned == given) return;
  throw argument_error(
      concat("the plan's ", what, " ", planned, ", not ", given, "; make a plan for each shape"));
}

inline std::string layout_of(const source& origin) {
  if (!origin.stored) return origin.is_image_object ? "an image object" : "computed";
  const storage& place = *origin.stored;
  if (place.order == arrangement::strided) return "a strided view";
  const std::string kind = place.row_gap ? "image" : "view";
  if (origin.columns == 1) return concat("a packed ", kind);
  return concat(place.order == arrangement::planes ? "a planar " : "an interleaved ", kind, " of ",
                origin.columns, " columns");
}

inline void require_same_shape(const dataset_state& planned, const dataset_state& given) {
  const auto integers = [](const std::optional<view>& held, const char* otherwise) {
    return held ? concat(held->type(), " on the device") : otherwise;
  };
  require_as_planned("channels are", planned.channels, given.channels);
  require_as_planned("coordinates are", planned.dimensions(), given.dimensions());
  require_as_planned("masks and predicates are", planned.conditions.size(),
                     given.conditions.size());
  require_as_planned("weight columns are", planned.weights.size(), given.weights.size());
  require_as_planned("inputs are", planned.items.sources.size(), given.items.sources.size());
  require_as_planned("length is", integers(planned.items.length, "known"),
                     integers(given.items.length, "known"));
  require_as_planned("segments are", integers(planned.offsets, planned.rows ? "rows" : "none"),
                     integers(given.offsets, given.rows ? "rows" : "none"));
  for (std::size_t k = 0; k < planned.items.sources.size(); ++k) {
    const source& before = planned.items.sources[k];
    const source& now = given.items.sources[k];
    require_as_planned(k == 0 ? "samples are" : "other values are", before.type, now.type);
    if (same_shape(before.element, now.element) && before.columns == now.columns) continue;
    require_as_planned("input is", layout_of(before), layout_of(now));
    require_same_shape("input", before.element, now.element);
  }
  for (std::size_t k = 0; k < planned.conditions.size(); ++k) {
    require_same_shape("predicate", planned.conditions[k].predicate, given.conditions[k].predicate);
  }
  const auto require = [](bool is_same, const char* what) {
    if (!is_same) throw argument_error(concat("the plan ", what, "; make a plan for each shape"));
  };
  require(planned.coordinates == given.coordinates && planned.weights == given.weights &&
              std::ranges::equal(planned.conditions, given.conditions, {}, &condition::values,
                                 &condition::values),
          "reads other columns");
  require(planned.items.image.has_value() == given.items.image.has_value(),
          "differs in whether it reads an image");
  require(planned.weighting == given.weighting, "has other weight_options");
  require(planned.is_sorted == given.is_sorted, "differs in whether the samples are sorted()");
}

/// For an operation that has no use for them.
inline void refuse_weights(const dataset_state& data, std::string_view operation) {
  if (!data.weights.empty()) throw argument_error(concat(operation, " takes no weights"));
}

/// The coordinates and conditions alone.
inline dataset samples_of(const dataset& whole) {
  const dataset_state& data = state_of(whole);
  dataset_state result{data.items, data.channels, data.coordinates, data.conditions};
  result.first_item = data.first_item;
  result.drop_unused_sources();
  return access::make<dataset>(std::move(result));
}

}  // namespace histocl::detail
