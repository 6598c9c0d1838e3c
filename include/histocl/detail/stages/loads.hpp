#pragma once

// How kernels get through a dataset: in vectors where every source is packed, or else item by item.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/stages/items.hpp>
#include <histocl/detail/tuning/defaults.hpp>

namespace histocl::detail {

/// A packed array that is loaded in vectors: all of a source's records, or one of its planes.
struct stream {
  std::size_t source;
  std::string column;
  std::uint32_t values_per_item, value_bytes;

  std::uint32_t item_bytes() const { return values_per_item * value_bytes; }
  bool operator==(const stream&) const = default;
};

inline std::optional<stream> stream_of(const dataset_state& data, const item_field& field) {
  // Longer records would fill the registers with values that nobody wants.
  constexpr std::size_t longest_record = 8;
  const source& origin = data.source_of(field.values);
  const auto bytes = static_cast<std::uint32_t>(size_of(origin.type));
  if (!origin.stored || origin.stored->order == arrangement::strided || data.tiles)
    return std::nullopt;
  if (origin.stored->order == arrangement::planes) {
    return stream{field.values.source, field.column_code(), 1, bytes};
  }
  if (origin.columns > longest_record || field.by_channel != nullptr) return std::nullopt;
  return stream{field.values.source, "0", static_cast<std::uint32_t>(origin.columns), bytes};
}

/// None, unless every field has one.
inline std::vector<stream> streams_of(const dataset_state& data) {
  std::vector<stream> streams;
  for (const item_field& field : all_fields(data)) {
    const std::optional<stream> found = stream_of(data, field);
    if (!found) return {};
    if (std::ranges::count(streams, *found) == 0) streams.push_back(*found);
  }
  return streams;
}

constexpr std::uint32_t lowest_bit(std::uint32_t value) { return value & (0 - value); }

inline workload workload_of(const dataset_state& data) {
  workload work{0, 0};
  for (const stream& each : streams_of(data)) {
    work.item_bytes += each.item_bytes();
    work.grain_bytes = (std::max)(work.grain_bytes, lowest_bit(each.item_bytes()));
  }
  if (work.grain_bytes != 0) return work;
  for (const item_field& field : all_fields(data)) {
    work.item_bytes += static_cast<std::uint32_t>(size_of(data.source_of(field.values).type));
  }
  return work;
}

/// Whether the channels of a table lie side by side.
inline bool has_interleaved_channels(const dataset_state& data) {
  return std::ranges::any_of(coordinate_fields(data), [&](const item_field& field) {
    const source& origin = data.source_of(field.values);
    return field.by_channel != nullptr &&
           (origin.stored ? origin.stored->order == arrangement::records
                          : origin.picked && origin.picked->is_interleaved);
  });
}

/// For parts/stream.cl.
inline void set_stream(kernel_parameters& stream_part, const source& origin, const stream& loaded,
                       std::uint32_t vector_items, const launch_settings& launch) {
  const std::uint32_t bytes = vector_items * loaded.item_bytes();
  const std::uint32_t unit_bytes =
      (std::max)((std::min)(launch.load_bytes, lowest_bit(bytes)), loaded.value_bytes);
  // Words, because compilers split a load of sixteen chars.
  const std::uint32_t word_bytes = (std::min)(unit_bytes, (std::max)(loaded.value_bytes, 4U));
  const std::string word =
      std::array{"uchar", "ushort", "uint", "ulong"}.at(std::bit_width(word_bytes) - 1);
  const std::string unit = unit_bytes > word_bytes ? concat(word, unit_bytes / word_bytes) : word;
  const bool is_half = origin.type == scalar_type::float16;

  stream_part.set("stream_value_t", loaded_name(origin.type));
  stream_part.set("stream_stored_t", is_half ? "ushort" : loaded_name(origin.type));
  stream_part.set("stream_word_t", word);
  stream_part.set("stream_unit_t", unit);
  stream_part.set("stream_as_unit", concat("as_", unit));
  stream_part.set("STREAM_IS_HALF", is_half);
  stream_part.set("STREAM_RECORD", loaded.values_per_item);
  stream_part.set("STREAM_UNITS", bytes / unit_bytes);
  stream_part.set("STREAM_COLUMN", loaded.column);
  stream_part.set("STREAM_HAS_HINT", launch.hint != cache_hint::none && unit_bytes == 16);
  stream_part.set("STREAM_CACHE_HINT", cache_hints.at(static_cast<std::size_t>(launch.hint)));
}

inline void add_stream_address(program_builder& builder, const dataset_state& data,
                               const stream& each, const std::string& name) {
  const source& origin = data.items.sources[each.source];
  builder.add_function(
      "__global const void*", name,
      {{"ulong", "i"}, {"ulong", "histocl_row"}, {"uint", "histocl_column"}},
      concat("source", each.source),
      {concat("data + (", origin.stored.value().index_code(), ")"), origin.element.arguments});
}

inline void add_streams(program_builder& builder, const dataset_state& data,
                        const std::vector<stream>& streams, std::uint32_t vector_items,
                        const launch_settings& launch) {
  std::vector<std::string> names;
  for (const stream& each : streams) {
    const source& origin = data.items.sources[each.source];
    const std::string& name = names.emplace_back(concat("s", names.size()));
    add_stream_address(builder, data, each, name + "_stream_address");
    set_stream(builder.add_instance("stream", name), origin, each, vector_items, launch);
  }
  std::vector<std::string> fields;
  for (const item_field& field : all_fields(data)) {
    const auto found = std::ranges::find(streams, stream_of(data, field));
    fields.push_back(concat(field.name, ", s", found - streams.begin(), ", ",
                            found->values_per_item > 1 ? field.values.index : 0));
  }
  builder.set_list("FOR_EACH_STREAM", names);
  builder.set_list("FOR_EACH_STREAMED_FIELD", fields);
}

/// For parts/strips.cl.
inline void add_strips(program_builder& builder, const dataset_state& data) {
  std::vector<std::string> entries;
  for (const stream& each : streams_of(data)) {
    const std::string name = concat("address_ahead", entries.size());
    add_stream_address(builder, data, each, name);
    entries.push_back(concat(name, ", ", each.column, ", ", each.item_bytes()));
  }
  builder.set_list("FOR_EACH_PREFETCH", entries);
}

/// For parts/tile_loop.cl. A core's loop is left plain, for its
/// compiler to vectorise.
inline void add_tile_loop(program_builder& builder, const dataset_state& data,
                          const launch_settings& launch) {
  const std::vector<stream> streams = streams_of(data);
  const bool loads_vectors = !streams.empty() && !launch.per_core && launch.load_bytes >= 4;
  const std::uint32_t items =
      loads_vectors ? vector_items_for(workload_of(data), launch.load_bytes) : 1;
  builder.set("HAS_STREAMS", loads_vectors);
  builder.set("VECTOR_ITEMS", items);
  // Half of a work-item's vectors then load while it tallies the others, and must keep memory busy.
  const bool loads_ahead = launch.may_load_ahead && loads_vectors &&
                           launch.items_per_work_item > items &&
                           launch.items_per_work_item * workload_of(data).item_bytes >= 64;
  builder.set("LOADS_AHEAD", loads_ahead);
  builder.set("LOADS_PER_STEP",
              divide_up(launch.items_per_work_item, loads_ahead ? 2 * items : items));
  builder.set("LOADS_ARE_BLOCKED", launch.pattern == load_pattern::blocked);
  if (loads_vectors) add_streams(builder, data, streams, items, launch);
}

}  // namespace histocl::detail
