#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include <histocl/axis/kinds.hpp>
#include <histocl/stages/binner.hpp>
#include <histocl/stages/scan.hpp>

namespace histocl::detail {

/// The kernels of one pass: count each chunk's digits, and later move its items to their places.
struct fill_kernels {
  fill_kernels(const runtime& owner, program_builder builder, const dataset_state& data,
               const fill_settings& settings, std::optional<scalar_type> key_type, bool is_first) {
    const launch_settings& launch = settings.launch;
    builder.define("RADIX", settings.radix);
    builder.define("DIGIT_BITS", settings.digit_bits);
    builder.define("IS_FIRST_PASS", is_first);
    builder.define("WRITES_KEYS", key_type.has_value());
    builder.define("ITEMS_PER_WORK_ITEM", launch.items_per_work_item);
    builder.define_type("stored_key_t", opencl_name(key_type.value_or(scalar_type::uint32)));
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

    const program built(owner, builder, launch.work_group_size);
    count = built.make_kernel("count_digits");
    fill = built.make_kernel("fill");
    if (!is_first) find_offsets = built.make_kernel("find_offsets");
  }

  kernel count, fill, find_offsets;
};

/// Groups items by slot, stably: count per chunk, scan that table, fill. With more slots than one
/// pass tells apart, it goes digit by digit from the lowest, carrying each item's slot as a key.
class fill_stage {
 public:
  /// `builder` has the items and the axes.
  fill_stage(const planning& plan, program_builder builder, const dataset_state& data,
             std::uint32_t max_slots)
      : settings_(choose_fill(plan.policy, max_slots)),
        key_type_(key_type_for(max_slots)),
        table_(plan.scratch.reserve(scalar_type::uint32, max_table_size(plan))),
        table_scan_({plan.owner, plan.policy, plan.scratch, max_table_size(plan)}, table_.in({}, 0),
                    sum_),
        first_(plan.owner, std::move(builder), data, settings_, key_type_, true) {
    if (!key_type_) return;
    for (scratch_block& keys : keys_) keys = plan.scratch.reserve(*key_type_, plan.max_items);
    spare_items_ = plan.scratch.reserve(scalar_type::uint32, plan.max_items);
    first_offsets_ = plan.scratch.reserve(scalar_type::uint32, settings_.radix + std::size_t{1});

    const dataset keys = kept_keys({}, 0, 0);
    program_builder later(plan.policy.limits(), bind_items(state_of(keys)));
    add_items(later, state_of(keys));
    later.include("slot.cl");
    later_.emplace(plan.owner, std::move(later), state_of(keys), settings_, key_type_, false);
  }

  void clear_status(const running_call& call) { table_scan_.clear_status(call); }

  void enqueue(const running_call& call, const bindings& bound, std::size_t size,
               const view& offsets, const view& items) {
    const auto slots = static_cast<std::uint32_t>(offsets.size() - 1);
    if (slots <= settings_.radix) {
      const view keys = key_type_ ? keys_[0].in(call.scratch, size) : view();
      return run_pass(call, first_, bound, {size, 0, slots, offsets, {}, items, keys});
    }

    // The items alternate between two arrays, and must end in the caller's.
    const std::size_t passes = divide_up(bits_for(slots), settings_.digit_bits);
    const auto items_of = [&](std::size_t pass) {
      return (passes - pass) % 2 == 1 ? items : spare_items_.in(call.scratch, size);
    };
    run_pass(call, first_, bound,
             {size,
              0,
              settings_.radix,
              first_offsets(call.scratch),
              {},
              items_of(0),
              keys_[0].in(call.scratch, size)});
    for (std::size_t pass = 1; pass < passes; ++pass) {
      const dataset keys = kept_keys(call.scratch, pass - 1, size);
      const auto shift = static_cast<std::uint32_t>(pass * settings_.digit_bits);
      run_pass(call, *later_, bind_items(state_of(keys)),
               {size,
                shift,
                settings_.radix,
                {},
                items_of(pass - 1),
                items_of(pass),
                keys_.at(pass % 2).in(call.scratch, size)});
    }
    const dataset sorted = kept_keys(call.scratch, passes - 1, size);
    call.launch(later_->find_offsets, settings_.launch.groups_for(std::uint64_t{16} * slots),
                bind_items(state_of(sorted)), slots, offsets);
  }

 private:
  struct pass_arguments {
    std::size_t size;
    std::uint32_t shift, digits;
    view digit_offsets, items_in, items_out, keys_out;
  };

  void run_pass(const running_call& call, fill_kernels& kernels, const bindings& bound,
                const pass_arguments& pass) {
    const std::uint32_t chunks = chunks_for(pass.size);
    const view table = table_.in(call.scratch, std::size_t{pass.digits} * chunks + 1);
    call.launch(kernels.count, chunks, bound, pass.shift, pass.digits, table);
    table_scan_.enqueue(call, table, sum_, table);
    call.launch(kernels.fill, chunks, bound, pass.shift, pass.digits, table, pass.digit_offsets,
                pass.items_in, pass.items_out, pass.keys_out);
  }

  std::optional<scalar_type> key_type_for(std::uint32_t slots) const {
    if (slots <= settings_.radix) return std::nullopt;
    return slots <= 1 << 16 ? scalar_type::uint16 : scalar_type::uint32;
  }

  std::uint32_t chunks_for(std::size_t size) const {
    return settings_.launch.groups_for(size, settings_.radix);
  }

  std::size_t max_table_size(const planning& plan) const {
    return std::size_t{settings_.radix} * chunks_for(plan.max_items) + 1;
  }

  view first_offsets(const region& scratch) const {
    return first_offsets_.in(scratch, settings_.radix + std::size_t{1});
  }

  /// What `pass` wrote. The first pass leaves out dropped samples, and its last offset says how
  /// many remain.
  dataset kept_keys(const region& scratch, std::size_t pass, std::size_t size) const {
    return input(keys_.at(pass % 2).in(scratch, size))
        .with_length(first_offsets(scratch).slice(settings_.radix, 1));
  }

  scan_operator sum_{.type = scalar_type::uint32, .start = {value_argument("initial", 0U)}};
  fill_settings settings_;
  std::optional<scalar_type> key_type_;
  scratch_block table_, spare_items_, first_offsets_;
  std::array<scratch_block, 2> keys_;
  scan_stage table_scan_;
  fill_kernels first_;
  std::optional<fill_kernels> later_;
};

}  // namespace histocl::detail
