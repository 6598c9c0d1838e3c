#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include <histocl/stages/fill_source.hpp>
#include <histocl/stages/scan.hpp>

namespace histocl::detail {

/// The outputs of one call. Those that the shape doesn't write are empty.
struct fill_request {
  std::uint32_t slots;
  /// Those beyond the slots get the number kept.
  view offsets;
  view entries, bins, positions, position_bins;
};

/// Groups items by slot, stably: count per chunk, scan that table, fill. With more slots than one
/// pass tells apart, it goes digit by digit from the lowest, carrying each item's slot as a key.
class fill_stage {
 public:
  /// `builder` has the items and the axes.
  fill_stage(const planning& plan, program_builder builder, const dataset_state& data,
             std::uint32_t max_slots, const fill_shape& shape)
      : code_(program_for(plan, data, max_slots, shape)),
        check_(plan, builder, data),
        table_(plan.scratch.reserve(code_.place_type(), max_table_size(plan))),
        table_scan_({plan.owner, plan.policy, plan.scratch, max_table_size(plan)}, table_.in({}, 0),
                    sum_) {
    const program first = code_.build(plan.owner, std::move(builder), data, true);
    check_.take_kernel(first);
    first_ = {first.make_kernel("count_digits"), first.make_kernel("fill")};
    if (!code_.key_type) return;

    for (scratch_block& keys : keys_) keys = plan.scratch.reserve(*code_.key_type, plan.max_items);
    kept_ = plan.scratch.reserve(code_.place_type(), 1);
    spare_items_[0] = plan.scratch.reserve(code_.place_type(), plan.max_items);
    output_holds_items_ =
        size_of(data.payload ? data.payload->type : shape.item_type) >= size_of(code_.place_type());
    if (!output_holds_items_ && passes_for(max_slots) > 2) {
      spare_items_[1] = plan.scratch.reserve(code_.place_type(), plan.max_items);
    }

    const dataset_state keys = kept_keys({}, 0, data, 0);
    program_builder later_builder(plan.policy.limits(), bind_items(keys));
    add_items(later_builder, keys);
    check_.add_verdicts(later_builder);
    later_builder.include("slot.cl");
    const program later = code_.build(plan.owner, std::move(later_builder), keys, false);
    later_ = {later.make_kernel("count_digits"), later.make_kernel("fill")};
    find_offsets_ = later.make_kernel("find_offsets");
  }

  void enqueue(const running_call& call, const bindings& bound, const dataset_state& data,
               const fill_request& output) {
    if (check_.enqueue(call, bound, true)) table_scan_.clear(call);
    const auto last_offset = static_cast<std::uint32_t>(output.offsets.size() - 1);
    const std::size_t size = data.items.size;
    const pass_place first{0, passes_for(output.slots), size};
    run_pass(call, first_, bound, first, output);
    if (first.passes == 1) return;

    for (pass_place pass = first; ++pass.number < pass.passes;) {
      const dataset_state keys = kept_keys(call.scratch, pass.number - 1, data, size);
      run_pass(call, later_, bind_items(keys), pass, output);
    }
    const dataset_state sorted = kept_keys(call.scratch, first.passes - 1, data, size);
    call.launch(find_offsets_, code_.settings.launch.groups_for(std::uint64_t{16} * last_offset),
                bind_items(sorted), check_.verdicts(call), last_offset, output.offsets);
  }

 private:
  /// Count each chunk's digits, and later move its items to their places.
  struct pass_kernels {
    kernel count, fill;
  };

  struct pass_place {
    std::uint32_t number, passes;
    std::size_t size;
  };

  static fill_program program_for(const planning& plan, const dataset_state& data,
                                  std::uint32_t slots, const fill_shape& shape) {
    const bool is_huge = plan.max_items > std::numeric_limits<std::uint32_t>::max();
    fill_program code{shape, choose_fill(plan.policy, slots, is_huge), {}, false};
    if (slots > code.settings.radix)
      code.key_type = slots <= 1 << 16 ? scalar_type::uint16 : scalar_type::uint32;
    code.is_plain = shape.item_type == code.place_type() && !data.payload &&
                    !shape.writes_positions && !shape.writes_position_bins;
    return code;
  }

  void run_pass(const running_call& call, pass_kernels& kernels, const bindings& bound,
                const pass_place& pass, const fill_request& output) {
    const bool is_only = pass.passes == 1;
    const bool writes_output = pass.number + 1 == pass.passes && !code_.is_plain;
    const std::uint32_t shift = pass.number * code_.settings.digit_bits;
    const std::uint32_t digits = is_only ? output.slots : code_.settings.radix;
    const std::uint32_t chunks = chunks_for(pass.size);
    const view verdicts = check_.verdicts(call);
    const view table = table_.in(call.scratch, std::size_t{digits} * chunks + 1);
    const view none;

    call.launch(kernels.count, chunks, bound, verdicts, shift, digits, table);
    table_scan_.enqueue(call, table, sum_, table);
    call.launch(kernels.fill, chunks, bound, verdicts, shift, digits, table,
                pass.number > 0 ? items_after(pass.number - 1, pass, call, output) : none,
                writes_output ? none : items_after(pass.number, pass, call, output),
                code_.key_type ? keys_.at(pass.number % 2).in(call.scratch, pass.size) : none,
                is_only ? none : kept_.in(call.scratch, 1), output.offsets,
                static_cast<std::uint32_t>(is_only ? output.offsets.size() : 0),
                writes_output ? output.entries : none, output.bins, output.positions,
                output.position_bins);
  }

  /// The item numbers alternate between two arrays. One is the output, if it has room, and the last
  /// pass reads the other.
  view items_after(std::uint32_t number, const pass_place& pass, const running_call& call,
                   const fill_request& output) const {
    const std::size_t side = (pass.passes - number) % 2;
    if (side == 1 && output_holds_items_) return reinterpret(output.entries, code_.place_type());
    return spare_items_.at(side).in(call.scratch, pass.size);
  }

  std::uint32_t passes_for(std::uint32_t slots) const {
    if (slots <= code_.settings.radix) return 1;
    return static_cast<std::uint32_t>(divide_up(bits_for(slots), code_.settings.digit_bits));
  }

  std::uint32_t chunks_for(std::size_t size) const {
    return code_.settings.launch.groups_for(size, code_.settings.radix);
  }

  std::size_t max_table_size(const planning& plan) const {
    return std::size_t{code_.settings.radix} * chunks_for(plan.max_items) + 1;
  }

  /// What `pass` wrote. The first pass leaves out dropped samples, and says how many remain.
  dataset_state kept_keys(const region& scratch, std::size_t pass, const dataset_state& data,
                          std::size_t size) const {
    dataset_state keys = state_of(
        dataset(input(keys_.at(pass % 2).in(scratch, size)).with_length(kept_.in(scratch, 1))));
    keys.payload = data.payload;
    return keys;
  }

  fill_program code_;
  scan_operator sum_{.type = code_.place_type(),
                     .start = {typed_argument("initial", 0, code_.place_type())}};
  offsets_check check_;
  scratch_block table_, kept_;
  std::array<scratch_block, 2> keys_, spare_items_;
  bool output_holds_items_ = true;
  scan_stage table_scan_;
  pass_kernels first_, later_;
  kernel find_offsets_;
};

}  // namespace histocl::detail
