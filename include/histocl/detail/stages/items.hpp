#pragma once

// A dataset as kernels see it: arguments, item_t and load_item().

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/jit/builder.hpp>
#include <histocl/input/dataset.hpp>

namespace histocl::detail {

/// A member of item_t.
struct item_field {
  std::string name;
  column values;
  /// In a table, where that column is only the first channel's: those of all channels.
  const channel_columns* by_channel = nullptr;

  /// The member of bound_t that then says which column.
  std::string selector() const { return name + "_column"; }

  std::string column_code() const {
    return by_channel == nullptr ? concat(values.index) : concat("bound->", selector());
  }
};

/// The channels that have code of their own.
inline std::size_t unrolled_channels(const dataset_state& data) {
  return data.is_table() ? 1 : data.channels;
}

inline item_field field_of(std::string name, const channel_columns& values) {
  return {std::move(name), values.front(), values.size() > 1 ? &values : nullptr};
}

inline std::vector<item_field> coordinate_fields(const dataset_state& data) {
  const bool is_table = data.is_table();
  std::vector<item_field> fields;
  for (std::size_t channel = 0; channel < unrolled_channels(data); ++channel) {
    for (std::size_t dimension = 0; dimension < data.dimensions(); ++dimension) {
      const std::string name = concat("x", fields.size());
      fields.push_back(is_table ? field_of(name, data.coordinates[dimension])
                                : item_field{name, data.coordinate(channel, dimension)});
    }
  }
  return fields;
}

inline std::vector<item_field> all_fields(const dataset_state& data) {
  std::vector<item_field> fields = coordinate_fields(data);
  for (std::size_t k = 0; k < data.conditions.size(); ++k) {
    fields.push_back(field_of(concat("c", k), data.conditions[k].values));
  }
  for (std::size_t k = 0; k < data.weights.size(); ++k) {
    fields.push_back(field_of(concat("w", k), data.weights[k]));
  }
  for (std::size_t k = 0; k < data.highs.size(); ++k)
    fields.push_back({concat("x", k, "_high"), data.highs[k]});
  return fields;
}

inline fragment item_count_of(const source_list& items) {
  fragment count{"size", {value_argument("size", std::uint64_t{items.size})}};
  if (items.length) {
    count.code = "histocl_checked_length(length[0] < 0, length[0], size, histocl_status)";
    count.arguments.push_back(buffer_argument("length", *items.length));
  }
  return count;
}

inline void bind_records(bindings& bound, const char* name, const std::vector<records>& all) {
  for (std::size_t k = 0; k < all.size(); ++k)
    bound.add(concat("record", k), {argument{name, "uchar", memory_of(all[k].values())}});
}

/// Where parts/records.cl moves the dataset's records to.
inline void bind_record_targets(bindings& bound, const std::vector<records>& targets) {
  bind_records(bound, "to", targets);
}

/// For kernels/parts/weight.cl.
inline void bind_steps(bindings& bound, const dataset_state& data) {
  for (std::size_t k = 0; k < data.weighting.steps.size(); ++k) {
    const ieee_defaults exactly;
    const fixed_step& step = data.weighting.steps[k];
    const scalar_type type = data.source_of(data.weights[k]).type;
    if (is_integer(type)) continue;
    bound.add(concat("w", k), {typed_argument("weight_scale", 1 / step.size, type),
                               value_argument("weight_least", std::int32_t{step.keeps_nonzero})});
  }
}

inline void bind_tiles(bindings& bound, const tiling& cut) {
  const auto pixels = [](const char* name, std::size_t value) {
    return value_argument(name, static_cast<std::uint32_t>(value));
  };
  bound.add("tiles",
            {pixels("height", cut.tile.height), pixels("across", cut.across()),
             pixels("image_width", cut.image.width), pixels("image_height", cut.image.height)});
}

/// `data` must outlive the result.
inline bindings bind_items(const dataset_state& data) {
  const source_list& items = data.items;
  bindings bound;
  for (std::size_t k = 0; k < items.sources.size(); ++k) {
    bound.add(concat("source", k), items.sources[k].element.arguments);
  }
  for (std::size_t k = 0; k < data.conditions.size(); ++k) {
    bound.add(concat("condition", k), data.conditions[k].predicate.arguments);
  }
  const auto length_argument = [](const char* name, std::uint64_t length) {
    return value_argument(name, std::max<std::uint64_t>(length, 1));
  };
  argument_list numbering = item_count_of(items).arguments;
  if (items.image) {
    const bool is_one_row = is_gapless(items) && !data.tiles;
    numbering.push_back(
        length_argument("row_length", is_one_row ? items.size : items.image->width));
  }
  if (std::ranges::any_of(items.sources, &source::is_computed)) {
    numbering.push_back(value_argument("first", data.first_item));
  }
  bound.add("items", std::move(numbering));
  if (data.picks) bound.add("picks", data.picks->arguments);
  if (data.tiles) bind_tiles(bound, *data.tiles);
  bind_steps(bound, data);
  if (data.payload) bound.add("payload", data.payload->element.arguments);
  if (data.payload || !data.records.empty())
    bound.add("payload", {value_argument("histocl_size", std::uint64_t{data.payload_size})});
  bind_records(bound, "from", data.records);
  if (data.has_segments()) {
    bound.add("segments", {value_argument("count", static_cast<std::uint32_t>(data.segments())),
                           data.offsets ? buffer_argument("offsets", *data.offsets)
                                        : length_argument("length", items.size / *data.rows)});
  }
  return bound;
}

/// Gives the program a user's function of the sample `x`, whose arguments are bound under `prefix`.
inline void add_sample_function(program_builder& builder, std::string_view result,
                                std::string_view name, std::string_view prefix, scalar_type samples,
                                std::string_view wrapper, fragment function) {
  if (samples == scalar_type::float64 && !function.reads_keys_only) {
    require_fp64(builder.limits(), "a function of float64 samples");
  }
  function.code = concat(wrapper, "((", function.code, "))");
  builder.add_function(result, name, {{loaded_name(samples), "x"}}, prefix, function);
}

/// For each field of a table that differs by channel, the column that each channel reads.
inline std::vector<std::uint32_t> table_columns(const dataset_state& data) {
  std::vector<std::uint32_t> indices;
  for (const item_field& field : all_fields(data)) {
    if (field.by_channel == nullptr) continue;
    for (const column& each : *field.by_channel)
      indices.push_back(static_cast<std::uint32_t>(each.index));
  }
  return indices;
}

/// The program has those as "table_columns".
inline void add_table_columns(program_builder& builder, const dataset_state& data) {
  std::vector<std::string> selectors;
  for (const item_field& field : all_fields(data)) {
    if (field.by_channel == nullptr) continue;
    builder.add_member("uint", field.selector());
    selectors.push_back(concat(field.selector(), ", ", selectors.size()));
  }
  builder.add_member("uint", "channel");
  builder.set_list("FOR_EACH_TABLE_COLUMN", selectors);
}

/// For parts/payload.cl. Without a payload, entries are of the type `otherwise`.
inline void add_payload(program_builder& builder, const dataset_state& data,
                        scalar_type otherwise) {
  const scalar_type type = data.payload ? data.payload->type : otherwise;
  builder.set("entry_t", type == scalar_type::float16 ? "ushort" : loaded_name(type));
  builder.set("HAS_PAYLOAD", data.payload.has_value());
  if (!data.payload) return;
  builder.set("PAYLOAD_IS_HALF", type == scalar_type::float16);
  builder.add_function(loaded_name(type), "payload_load",
                       {{"ulong", "i"}, {"ulong", "histocl_row"}, {"uint", "histocl_column"}},
                       "payload", data.payload->element);
}

/// For parts/records.cl.
inline void add_records(program_builder& builder, const dataset_state& data) {
  std::vector<std::string> entries;
  entries.reserve(data.records.size());
  for (const records& each : data.records)
    entries.push_back(concat("record", entries.size(), ", ", each.bytes_each()));
  builder.set_list("FOR_EACH_RECORD", entries);
}

/// The item and the row that load_item() reads in a source, as its arguments.
inline std::string place_in(const dataset_state& data, const source& origin) {
  if (data.tiles) return "pixel.item, pixel.row";
  if (!origin.picked) return origin.is_computed() ? "bound->items_first + i, row" : "i, row";
  return origin.picked->is_image ? "picked, picked / bound->picks_row_length" : "picked, 0";
}

/// For parts/items.cl.
inline void add_items(program_builder& builder, const dataset_state& data) {
  builder.set("IS_TABLE", data.is_table());
  builder.set("ALL_CHANNELS", data.channels);
  builder.set("HAS_ROWS", data.items.image.has_value());
  builder.set("HAS_CONDITIONS", data.has_conditions());
  builder.set("IS_TILED", data.tiles.has_value());
  builder.set("HAS_SEGMENTS", data.has_segments());
  builder.set("HAS_OFFSETS", data.offsets.has_value());
  builder.add_function("ulong", "item_count", {}, "items", item_count_of(data.items));
  builder.set("IS_INDEXED", data.picks.has_value());
  if (data.picks)
    builder.add_function("ulong", "picked_item", {{"ulong", "i"}}, "picks", *data.picks);
  for (std::size_t k = 0; k < data.items.sources.size(); ++k) {
    const source& each = data.items.sources[k];
    builder.add_function(loaded_name(each.type), concat("source", k, "_load"),
                         {{"ulong", "i"}, {"ulong", "histocl_row"}, {"uint", "histocl_column"}},
                         concat("source", k), each.element, "INPUT_PARAMETERS");
  }

  std::vector<std::string> entries;
  for (const item_field& field : all_fields(data)) {
    const source& origin = data.source_of(field.values);
    entries.push_back(concat(field.name, ", ", loaded_name(origin.type), ", source",
                             field.values.source, "_load, ", field.column_code(), ", ",
                             place_in(data, origin)));
  }
  builder.set_list("FOR_EACH_FIELD", entries);

  entries.clear();
  for (const condition& each : data.conditions) {
    const std::string prefix = concat("condition", entries.size());
    add_sample_function(builder, "bool", prefix + "_holds", prefix,
                        data.source_of(each.values).type, "!!", each.predicate);
    entries.push_back(concat(prefix, "_holds, c", entries.size()));
  }
  builder.set_list("FOR_EACH_CONDITION", entries);
  if (data.is_table()) add_table_columns(builder, data);
}

}  // namespace histocl::detail
