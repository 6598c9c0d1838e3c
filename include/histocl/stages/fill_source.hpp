#pragma once

// Puts the program of a grouping's pass together from kernels/fill/.

#include <cstdint>
#include <optional>

#include <histocl/stages/binner.hpp>
#include <histocl/stages/offsets_check.hpp>

namespace histocl::detail {

/// What a grouping writes beside its offsets.
struct fill_shape {
  /// Of the item numbers; a payload has its own.
  scalar_type item_type;
  bool writes_bins, writes_positions, writes_position_bins;

  scalar_type offset_type() const {
    return item_type == scalar_type::uint64 ? item_type : scalar_type::uint32;
  }
};

struct fill_program {
  fill_shape shape;
  fill_settings settings;
  /// Set where there may be several passes.
  std::optional<scalar_type> key_type;
  /// The output is item numbers of `place_type()` and no more.
  bool is_plain;

  scalar_type place_type() const {
    return settings.is_wide ? scalar_type::uint64 : scalar_type::uint32;
  }

  /// `builder` has the items, OFFSETS_ARE_GOOD() and, for the first pass, the axes.
  program build(const runtime& owner, program_builder builder, const dataset_state& data,
                bool is_first) const {
    const launch_settings& launch = settings.launch;
    builder.define("RADIX", settings.radix);
    builder.define("DIGIT_BITS", settings.digit_bits);
    builder.define("ITEMS_PER_WORK_ITEM", launch.items_per_work_item);
    builder.define("IS_FIRST_PASS", is_first);
    builder.define("IS_PLAIN", is_plain);
    builder.define("WRITES_KEYS", key_type.has_value());
    builder.define("WRITES_BINS", shape.writes_bins);
    builder.define("WRITES_POSITIONS", shape.writes_positions);
    builder.define("WRITES_POSITION_BINS", shape.writes_position_bins);
    builder.define_type("stored_key_t", opencl_name(key_type.value_or(scalar_type::uint32)));
    builder.define_type("place_t", opencl_name(place_type()));
    builder.define_type("offset_t", opencl_name(shape.offset_type()));
    add_payload(builder, data, shape.item_type);
    builder.include("fill/pass.cl");
    if (launch.per_core && is_first) add_strips(builder, data);
    if (launch.per_core && !is_first) builder.include("input/strip.cl");
    builder.include(is_first ? "fill/slots.cl" : "fill/keys.cl");
    if (launch.per_core) {
      builder.include("fill/per_core.cl");
    } else {
      add_tile_loop(builder, data, {.per_core = false, .items_per_work_item = 16});
      builder.include("fill/count_digits.cl");
      builder.define_type("scan_t", "uint");
      builder.add_function("uint", "combine", {{"uint", "a"}, {"uint", "b"}}, "", {"a + b"});
      builder.include("scan/across_work_group.cl");
      builder.include("fill/rank.cl");
      builder.include("fill/work_group.cl");
    }
    if (!is_first) builder.include("fill/offsets.cl");
    return {owner, builder, launch.work_group_size};
  }
};

}  // namespace histocl::detail
