#pragma once

// Puts the programs of a grouping's passes together from kernels/fill/.

#include <cstdint>
#include <limits>

#include <histocl/stages/binner.hpp>
#include <histocl/stages/offsets_check.hpp>
#include <histocl/tuning/fill_defaults.hpp>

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

constexpr scalar_type unsigned_type(std::size_t bytes) {
  using enum scalar_type;
  return bytes <= 1 ? uint8 : bytes == 2 ? uint16 : bytes == 4 ? uint32 : uint64;
}

/// What the passes move, as kernels/fill/cargo.cl describes it. That is chosen so that an output
/// can always hold it between passes, and one spare array and the keys take at most 12 bytes.
struct fill_program {
  fill_program(const planning& plan, const dataset_state& data, std::uint32_t slots,
               const fill_shape& outputs)
      : shape(outputs),
        settings(choose_fill(plan.policy, slots,
                             plan.max_items > std::numeric_limits<std::uint32_t>::max())),
        passes(settings.passes_for(slots)),
        entry_bytes(size_of(data.payload ? data.payload->type : shape.item_type)),
        is_plain(entry_bytes <= 4 && !shape.writes_positions),
        cargo_type(is_plain           ? unsigned_type(entry_bytes)
                   : settings.is_wide ? shape.offset_type()
                                      : scalar_type::uint32) {
    if (keys_ride() && plan.max_items >> item_bits() != 0) {
      throw unsupported_error(concat("a grouping into ", slots, " bins takes fewer than 2^",
                                     item_bits(), " items, not ", plan.max_items));
    }
  }

  scalar_type place_type() const { return unsigned_type(settings.is_wide ? 8 : 4); }
  bool keys_ride() const { return passes > 1 && cargo_type == scalar_type::uint64; }
  std::uint32_t item_bits() const { return 64 - (settings.key_bits - settings.digit_bits); }

  /// Of the keys that a pass writes to an array; 0 if it writes none.
  std::uint32_t key_bytes(std::uint32_t pass) const {
    return keys_ride() ? 0 : settings.key_bytes_after(pass + 1);
  }

  /// `builder` has the items, OFFSETS_ARE_GOOD() and, for the first pass, the axes.
  program build(const runtime& owner, program_builder builder, const dataset_state& data,
                std::uint32_t pass) const {
    const launch_settings& launch = settings.launch;
    const bool is_first = pass == 0;
    define_pass(builder, pass);
    add_payload(builder, data, shape.item_type);
    if (launch.per_core) {
      builder.define("IS_PER_CORE", true);
      (is_first ? add_strips : add_strip_loop)(builder, data);
    } else {
      const std::uint32_t items = std::clamp(4 * vector_items_for(workload_of(data), 16), 8U, 64U);
      add_tile_loop(builder, data, {.per_core = false, .items_per_work_item = items});
    }
    builder.include("fill/pass.cl");
    builder.include("fill/cargo.cl");
    builder.include(is_first ? "fill/slots.cl" : "fill/keys.cl");
    launch.per_core ? add_per_core(builder) : add_work_group(builder, pass);
    builder.include(is_first ? "fill/positions.cl" : "fill/offsets.cl");
    return {owner, builder, launch.work_group_size};
  }

  fill_shape shape;
  fill_settings settings;
  /// With all the slots that the plan allows.
  std::uint32_t passes;
  std::size_t entry_bytes;
  bool is_plain;
  scalar_type cargo_type;

 private:
  void define_pass(program_builder& builder, std::uint32_t pass) const {
    builder.define("RADIX", settings.radix);
    builder.define("IS_FIRST_PASS", pass == 0);
    builder.define("IS_PLAIN", is_plain);
    builder.define("KEYS_RIDE", keys_ride());
    builder.define("ITEM_BITS", keys_ride() ? item_bits() : 0);
    builder.define("WRITES_KEYS", key_bytes(pass) > 0);
    builder.define("WRITES_BINS", pass == 0 && shape.writes_bins);
    builder.define("WRITES_POSITIONS", shape.writes_positions);
    builder.define("WRITES_POSITION_BINS", shape.writes_position_bins);
    builder.define_type("rest_t", opencl_name(unsigned_type(key_bytes(pass))));
    builder.define_type("cargo_t", opencl_name(cargo_type));
    builder.define_type("place_t", opencl_name(place_type()));
    builder.define_type("offset_t", opencl_name(shape.offset_type()));
  }

  void add_per_core(program_builder& builder) const {
    builder.define("GATHERS_LINES", settings.gathers_lines && is_plain);
    builder.include("fill/lines.cl");
    builder.include("fill/per_core.cl");
  }

  void add_work_group(program_builder& builder, std::uint32_t pass) const {
    // Later passes go by the key's type, so that several may share a program.
    const std::uint32_t bytes = settings.key_bytes_after(keys_ride() ? 1 : pass);
    builder.define("KEY_BITS", pass == 0 ? settings.key_bits : 8 * bytes);
    builder.define_type("stored_key_t", opencl_name(unsigned_type(bytes)));
    builder.define("DIGIT_BITS", settings.digit_bits);
    builder.define("MOST_PIECES", settings.most_pieces);
    builder.define("ITEMS_PER_WORK_ITEM", settings.launch.items_per_work_item);
    builder.define_type("scan_t", "uint");
    builder.define("combine(bound, a, b)", "((a) + (b))");
    for (const char* file :
         {"fill/count_digits.cl", "scan/across_work_group.cl", "scan/sum_before.cl", "fill/rank.cl",
          "fill/tile.cl", "fill/work_group.cl"}) {
      builder.include(file);
    }
  }
};

}  // namespace histocl::detail
