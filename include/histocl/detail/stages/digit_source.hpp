#pragma once

// The programs of a grouping's passes.

#include <cstdint>

#include <histocl/detail/stages/fill_outputs.hpp>
#include <histocl/detail/stages/offsets_check.hpp>
#include <histocl/detail/tuning/fill_defaults.hpp>

namespace histocl::detail {

/// What the passes move, as kernels/parts/fill_pass.cl describes it. That is chosen so that an
/// output can always hold it between passes, and one spare array and the keys take at most 12
/// bytes.
struct fill_program {
  fill_program(const planning& plan, const fill_settings& chosen, std::uint32_t slot_count,
               const fill_shape& outputs)
      : shape(outputs),
        settings(chosen),
        passes(settings.passes_for(slot_count)),
        entry_bytes(size_of(shape.entry_type)),
        is_plain(entry_bytes <= 4 && !shape.writes_positions),
        cargo_type(is_plain           ? unsigned_type(entry_bytes)
                   : settings.is_wide ? shape.offset_type()
                                      : scalar_type::uint32) {
    if (keys_ride() && plan.max_items >> item_bits() != 0) {
      throw unsupported_error(concat("a grouping into ", slot_count, " bins takes fewer than 2^",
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

  program build(planning plan, const offsets_check& check, std::uint32_t pass) const {
    const dataset_state& data = plan.data;
    bind_record_targets(plan.bound, data.records);
    program_builder builder = check.start_program(plan);
    const launch_settings& launch = settings.launch;
    set_pass(builder, pass);
    add_fill_outputs(builder, data, shape);
    if (launch.per_core) {
      add_strips(builder, data);
      builder.set("GATHERS_LINES", settings.gathers_lines && is_plain);
      return {plan.owner, std::move(builder), "fill_per_core.cl", launch.work_group_size};
    }
    const std::uint32_t items = std::clamp(4 * vector_items_for(workload_of(data), 16), 8U, 64U);
    add_tile_loop(builder, data, {.per_core = false, .items_per_work_item = items});
    set_tile(builder, pass);
    builder.set("HAS_RECORDS", !data.records.empty());
    return {plan.owner, std::move(builder), "fill.cl", launch.work_group_size};
  }

  fill_shape shape;
  fill_settings settings;
  /// With all the slots that the plan allows.
  std::uint32_t passes;
  std::size_t entry_bytes;
  bool is_plain;
  scalar_type cargo_type;

 private:
  void set_pass(program_builder& builder, std::uint32_t pass) const {
    builder.set("RADIX", settings.radix);
    builder.set("IS_FIRST_PASS", pass == 0);
    builder.set("IS_PLAIN", is_plain);
    builder.set("KEYS_RIDE", keys_ride());
    builder.set("ITEM_BITS", keys_ride() ? item_bits() : 0);
    builder.set("WRITES_KEYS", key_bytes(pass) > 0);
    builder.set("WRITES_BINS", pass == 0 && shape.writes_bins);
    if (pass == 0) builder.set("WRITES_POSITION_BINS", shape.writes_position_bins);
    builder.set("rest_t", opencl_name(unsigned_type(key_bytes(pass))));
    builder.set("cargo_t", opencl_name(cargo_type));
    builder.set("place_t", opencl_name(place_type()));
  }

  void set_tile(program_builder& builder, std::uint32_t pass) const {
    // Later passes go by the key's type, so that several may share a program.
    const std::uint32_t bytes = settings.key_bytes_after(keys_ride() ? 1 : pass);
    builder.set("KEY_BITS", pass == 0 ? settings.key_bits : 8 * bytes);
    builder.set("stored_key_t", opencl_name(unsigned_type(bytes)));
    builder.set("DIGIT_BITS", settings.digit_bits);
    builder.set("MOST_PIECES", settings.most_pieces);
    builder.set("ITEMS_PER_WORK_ITEM", settings.launch.items_per_work_item);
  }
};

}  // namespace histocl::detail
