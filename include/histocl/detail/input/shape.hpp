#pragma once

// A dataset's shape is what a program is built from: all but its buffers, sizes and constants.

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <histocl/detail/input/fragment_shape.hpp>
#include <histocl/input/dataset_state.hpp>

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
  for (records& each : data.records) each = {view(nullptr, each.values().type(), 0), each.width()};
  for (condition& each : data.conditions) each.predicate = shape_of(std::move(each.predicate));
  if (data.picks) data.picks = shape_of(std::move(*data.picks));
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
  if (origin.picked) return "indexed";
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
  if (same_shape(planned.element, given.element) && planned.columns == given.columns &&
      planned.picked == given.picked) {
    return;
  }
  require_as_planned("input is", layout_of(planned), layout_of(given));
  require_same_shape("input", planned.element, given.element);
}

/// What the caller gave a source as, for a message.
inline std::string_view role_of(const dataset_state& data, std::size_t source) {
  const auto reads = [&](const channel_columns& values) {
    return std::ranges::count(values, source, &column::source) > 0;
  };
  if (reads(data.coordinates.front())) return "samples are";
  if (std::ranges::any_of(data.coordinates, reads)) return "further coordinates are";
  if (std::ranges::any_of(data.weights, reads)) return "weights are";
  return reads(data.highs) ? "high ends are" : "mask is";
}

inline void require_same_shape(const dataset_state& planned, const dataset_state& given) {
  const auto integers = [](const std::optional<view>& held, const char* otherwise) {
    return held ? concat(held->type(), " on the device") : otherwise;
  };
  require_as_planned("channels are", planned.channels, given.channels);
  require_as_planned("coordinates are", planned.dimensions(), given.dimensions());
  const auto items_of = [](const dataset_state& data) -> std::string_view {
    if (data.has_boxes()) return data.is_half_open ? "half-open boxes" : "closed boxes";
    return data.tiles ? "pixels in tiles" : "points";
  };
  require_as_planned("items are", items_of(planned), items_of(given));
  require_as_planned("masks and predicates are", planned.conditions.size(),
                     given.conditions.size());
  require_as_planned("weight columns are", planned.weights.size(), given.weights.size());
  require_as_planned("inputs are", planned.items.sources.size(), given.items.sources.size());
  require_as_planned("length is",
                     integers(planned.items.length, "the data's size (no with_length)"),
                     integers(given.items.length, "the data's size (no with_length)"));
  require_as_planned("segments are", integers(planned.offsets, planned.rows ? "rows" : "none"),
                     integers(given.offsets, given.rows ? "rows" : "none"));
  for (std::size_t k = 0; k < planned.items.sources.size(); ++k) {
    require_same_shape(role_of(planned, k), planned.items.sources[k], given.items.sources[k]);
  }
  require_as_planned("moved payloads are", planned.records.size(), given.records.size());
  for (std::size_t k = 0; k < planned.records.size(); ++k) {
    require_as_planned("records' bytes are", planned.records[k].bytes_each(),
                       given.records[k].bytes_each());
  }
  if (planned.picks && given.picks) {
    require_as_planned("item numbers are", planned.pick_type, given.pick_type);
    require_same_shape("index", *planned.picks, *given.picks);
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
              planned.highs == given.highs &&
              std::ranges::equal(planned.conditions, given.conditions, {}, &condition::values,
                                 &condition::values),
          "reads other columns");
  require(planned.items.image.has_value() == given.items.image.has_value(),
          "differs in whether it reads an image");
  require(planned.payload.has_value() == given.payload.has_value(),
          "differs in whether it has a payload");
  const auto but_steps = [](const weight_options& options) {
    return std::tie(options.statistics, options.accumulation, options.output_type);
  };
  require(but_steps(planned.weighting) == but_steps(given.weighting), "has other weight_options");
  require(planned.is_sorted == given.is_sorted, "differs in whether the samples are sorted()");
}

inline bool is_on_host(const source& origin) {
  return origin.stored && origin.stored->data.is_on_host();
}

inline bool is_on_host(const dataset_state& data) {
  return std::ranges::any_of(data.items.sources,
                             [](const source& each) { return is_on_host(each); }) ||
         (data.offsets && data.offsets->is_on_host()) ||
         (data.items.length && data.items.length->is_on_host());
}

/// Whether there is anything that a count of it could report in its status.
inline bool may_fault(const dataset_state& data) {
  return data.items.length || data.offsets || !data.weights.empty() ||
         std::ranges::any_of(data.items.sources, [](const source& each) { return !each.stored; });
}

/// Whether reading an item can fault, which any work-item may then report.
inline bool any_item_may_fault(const dataset_state& data) {
  const auto reports = [](const source& each) {
    return each.element.code.find("histocl_status") != std::string::npos;
  };
  return data.picks || std::ranges::any_of(data.items.sources, reports) ||
         (data.payload && reports(*data.payload));
}

/// For an operation that has no use for them.
inline void refuse_weights(const dataset_state& data, std::string_view operation) {
  if (!data.weights.empty()) throw argument_error(concat(operation, " takes no weights"));
}

inline void refuse_boxes(const dataset_state& data, std::string_view operation) {
  if (data.has_boxes()) throw argument_error(concat(operation, " takes no boxes"));
}

inline void refuse_tiles(const dataset_state& data, std::string_view operation) {
  if (data.tiles) throw argument_error(concat(operation, " takes no tiles"));
}

/// For an operation on one value of each item.
inline void require_one_column(const dataset_state& data, std::string_view operation) {
  refuse_boxes(data, operation);
  if (data.channels * data.dimensions() == 1) return;
  throw argument_error(
      concat(operation, " takes 1 column, not ", data.channels * data.dimensions()));
}

/// For an operation that has an output for every item of a segment.
inline void require_whole_segments(const dataset_state& data, std::string_view operation) {
  require_one_column(data, operation);
  refuse_weights(data, operation);
  refuse_tiles(data, operation);
}

inline void refuse_payload(const dataset_state& data, std::string_view operation) {
  if (data.payload || !data.records.empty())
    throw argument_error(concat(operation, " takes no payload"));
}

}  // namespace histocl::detail
