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
  const auto forget_source = [&](source& each) {
    each.element = shape_of(std::move(each.element));
    if (each.stored) forget(each.stored->data);
  };
  std::ranges::for_each(data.items.sources, forget_source);
  if (data.payload) forget_source(*data.payload);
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

inline void require_same_shape(std::string_view what, const source& planned, const source& given) {
  require_as_planned(what, planned.type, given.type);
  if (same_shape(planned.element, given.element) && planned.columns == given.columns) return;
  require_as_planned("input is", layout_of(planned), layout_of(given));
  require_same_shape("input", planned.element, given.element);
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
    require_same_shape(k == 0 ? "samples are" : "other values are", planned.items.sources[k],
                       given.items.sources[k]);
  }
  if (planned.payload && given.payload)
    require_same_shape("values are", *planned.payload, *given.payload);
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
  require(planned.payload.has_value() == given.payload.has_value(),
          "differs in whether it has a payload");
  require(planned.weighting == given.weighting, "has other weight_options");
  require(planned.is_sorted == given.is_sorted, "differs in whether the samples are sorted()");
}

/// Whether there is anything that a count of it could report in its status.
inline bool may_fault(const dataset_state& data) {
  return data.items.length || data.offsets || !data.weights.empty() ||
         std::ranges::any_of(data.items.sources, [](const source& each) { return !each.stored; });
}

/// For an operation that has no use for them.
inline void refuse_weights(const dataset_state& data, std::string_view operation) {
  if (!data.weights.empty()) throw argument_error(concat(operation, " takes no weights"));
}

inline void refuse_payload(const dataset_state& data, std::string_view operation) {
  if (data.payload) throw argument_error(concat(operation, " takes no payload"));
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
