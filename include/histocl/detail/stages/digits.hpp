#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <histocl/detail/stages/digit_source.hpp>
#include <histocl/detail/stages/scan.hpp>

namespace histocl::detail {

/// As pass_t in kernels/parts/fill_pass.cl.
struct fill_pass {
  std::uint64_t piece_items;
  std::uint32_t pieces, chunk_shift, chunks, digits;
};

/// Groups items by slot, stably: count per piece, scan that table, fill. With more slots than one
/// pass tells apart, it goes digit by digit from the lowest, carrying the rest of each slot as a
/// key.
class digit_stage {
 public:
  digit_stage(const planning& plan, const fill_settings& settings, std::uint32_t max_slots,
              const fill_shape& shape)
      : code_(plan, settings, max_slots, shape),
        check_(plan),
        table_(plan.scratch.reserve(code_.place_type(), max_table_size(plan))),
        starts_(plan.scratch.reserve(scalar_type::uint32, starts_size(max_pieces(plan.max_items)))),
        table_scan_(plan.over(state_of(dataset(table_.in({}, 0))), max_table_size(plan)),
                    exclusive_sum(code_.place_type())) {
    const program first = code_.build(plan, check_, 0);
    check_.take_kernel(first);
    passes_.push_back({first.make_kernel("count_digits"), first.make_kernel("fill")});
    if (shape.writes_positions) mark_dropped_ = first.make_kernel("mark_dropped");
    if (shape.writes_position_bins) find_position_bins_ = first.make_kernel("find_position_bins");
    if (code_.passes > 1) add_later_passes(plan);
  }

  void enqueue(const running_call& call, const fill_request& output) {
    // The first pass's program has these kernels too, so they take its arguments.
    running_call marking = call;
    bind_record_targets(marking.bound, output.moved);
    if (check_.enqueue(marking, true)) table_scan_.clear(call);
    const grouping_call whole{call, output, call.data.items.size,
                              code_.settings.passes_for(output.slot_count)};
    for (std::uint32_t pass = 0; pass < whole.passes; ++pass) {
      if (pass + 1 == whole.passes && code_.shape.writes_positions) {
        marking.launch(mark_dropped_, call.groups_to_write(mark_dropped_, whole.size),
                       check_.verdicts(call), output.positions);
      }
      if (pass == 0) {
        run_pass(whole, pass, call);
      } else {
        dataset_state keys = kept_keys(keys_after(whole, pass - 1), call.scratch, call.data);
        keys.records = records_after(whole, pass - 1);
        run_pass(whole, pass, call.over(keys));
      }
    }
    if (code_.shape.writes_position_bins) {
      marking.launch(find_position_bins_, call.groups_to_write(find_position_bins_, whole.size),
                     check_.verdicts(call), output.slot_count, output.offsets,
                     output.position_bins);
    }
  }

 private:
  struct pass_kernels {
    kernel count, fill, refine_offsets = {};
  };

  struct grouping_call {
    const running_call& call;
    const fill_request& output;
    std::size_t size;
    std::uint32_t passes;
  };

  void add_later_passes(const planning& plan) {
    kept_ = plan.scratch.reserve(code_.place_type(), 1);
    spare_cargo_ = plan.scratch.reserve(code_.cargo_type, plan.max_items);
    for (const records& each : plan.data.records) {
      spare_records_.push_back(
          plan.scratch.reserve(scalar_type::uint8, plan.max_items * each.bytes_each()));
    }
    for (std::uint32_t side = 0; side < 2; ++side) {
      keys_.at(side) =
          plan.scratch.reserve(scalar_type::uint8, plan.max_items * code_.key_bytes(side));
    }
    for (std::uint32_t pass = 1; pass < code_.passes; ++pass) {
      const scalar_type type =
          code_.keys_ride() ? code_.cargo_type : unsigned_type(code_.key_bytes(pass - 1));
      const dataset_state keys = kept_keys(view(nullptr, type, 0), {}, plan.data);
      const program later = code_.build(plan.over(keys, plan.max_items), check_, pass);
      passes_.push_back({later.make_kernel("count_digits"), later.make_kernel("fill"),
                         later.make_kernel("refine_offsets")});
    }
  }

  void run_pass(const grouping_call& whole, std::uint32_t number, running_call call) {
    const fill_request& output = whole.output;
    bind_record_targets(call.bound, records_after(whole, number));
    const bool is_last = number + 1 == whole.passes;
    const fill_pass pass =
        cut(whole.size, whole.passes == 1 ? output.slot_count : code_.settings.radix);
    const view table = table_.in(call.scratch, std::size_t{pass.digits} * pass.chunks + 1);
    const auto launch = [&](kernel& target, std::size_t groups, const auto&... arguments) {
      call.launch(target, groups, check_.verdicts(call), pass, table,
                  starts_.in(call.scratch, starts_size(pass.pieces)), arguments...);
    };
    const auto all_offsets = static_cast<std::uint32_t>(output.offsets.size());
    const view none;

    pass_kernels& kernels = passes_[number];
    launch(kernels.count, pass.chunks, output.bins);
    table_scan_.enqueue(call.over(state_of(dataset(table))), table);
    launch(kernels.fill, pass.pieces, number > 0 ? cargo_after(whole, number - 1) : none,
           is_last && !code_.is_plain ? none : cargo_after(whole, number),
           code_.key_bytes(number) > 0 ? keys_after(whole, number) : none,
           is_last ? output.entries : none, output.positions,
           is_last ? none : kept_.in(call.scratch, 1), output.offsets,
           is_last ? all_offsets : pass.digits);
    if (number == 0) return;
    const std::uint32_t runs = 1U << number * code_.settings.digit_bits;
    const std::uint32_t groups =
        code_.settings.launch.per_core ? code_.settings.launch.max_groups : 8 * pass.chunks;
    launch(kernels.refine_offsets,
           (std::min)(runs, (std::max)(groups, code_.settings.least_chunks)), runs,
           output.slot_count, output.offsets, is_last ? all_offsets : output.slot_count);
  }

  /// The cargo alternates between the spare array, which the last pass reads, and an output.
  view cargo_after(const grouping_call& whole, std::uint32_t pass) const {
    if ((whole.passes - pass) % 2 == 0) return spare_cargo_.in(whole.call.scratch, whole.size);
    const bool fits_entries = code_.entry_bytes >= size_of(code_.cargo_type);
    return reinterpret(fits_entries ? whole.output.entries : whole.output.positions,
                       code_.cargo_type)
        .slice(0, whole.size);
  }

  /// Records go along with every pass, so that none has to fetch them from all over.
  std::vector<records> records_after(const grouping_call& whole, std::uint32_t pass) const {
    std::vector<records> places = whole.output.moved;
    for (std::size_t k = 0; k < places.size() && (whole.passes - pass) % 2 == 0; ++k) {
      const std::size_t bytes = places[k].bytes_each();
      places[k] = {spare_records_[k].in(whole.call.scratch, whole.size * bytes), bytes};
    }
    return places;
  }

  view keys_after(const grouping_call& whole, std::uint32_t pass) const {
    if (code_.keys_ride()) return cargo_after(whole, pass);
    const scratch_block keys{unsigned_type(code_.key_bytes(pass)), keys_.at(pass % 2).offset};
    return keys.in(whole.call.scratch, whole.size);
  }

  /// The first pass leaves out dropped samples, and says how many remain.
  dataset_state kept_keys(const view& keys, const region& scratch,
                          const dataset_state& data) const {
    dataset_state kept = state_of(dataset(input(keys).with_length(kept_.in(scratch, 1))));
    if (!code_.is_plain) kept.payload = data.payload;
    kept.records = data.records;
    return kept;
  }

  /// A piece has several items for each digit, or its row of the table would outweigh them.
  std::uint32_t max_pieces(std::size_t size) const {
    const launch_settings& launch = code_.settings.launch;
    if (launch.per_core) return launch.groups_for(size, code_.settings.radix);
    const std::uint64_t shortest = round_up(std::uint64_t{4} * code_.settings.radix, launch.tile());
    const std::uint64_t fewest = divide_up(size + 1, most_items_per_group / 8);
    return static_cast<std::uint32_t>(
        (std::max)(std::min<std::uint64_t>(divide_up(size, shortest), launch.max_groups), fewest));
  }

  fill_pass cut(std::size_t size, std::uint32_t digits) const {
    const fill_settings& settings = code_.settings;
    const std::uint32_t pieces = max_pieces(size);
    const std::uint32_t per_chunk =
        std::clamp(pieces / settings.least_chunks, 1U, settings.most_pieces);
    const auto shift = static_cast<std::uint32_t>(std::bit_width(per_chunk) - 1);
    return {round_up(divide_up(size + (size == 0 ? 1 : 0), pieces), settings.launch.tile()), pieces,
            shift, ((pieces - 1) >> shift) + 1, digits};
  }

  std::size_t starts_size(std::uint32_t pieces) const {
    const fill_settings& settings = code_.settings;
    const bool has_chunks = settings.most_pieces > 1 && pieces >= 2 * settings.least_chunks;
    return has_chunks ? std::size_t{pieces} * settings.radix : 0;
  }

  /// Fewer items may be cut into more chunks, of fewer pieces each.
  std::size_t max_table_size(const planning& plan) const {
    const std::size_t chunks =
        (std::max)(cut(plan.max_items, 0).chunks,
                   (std::min)(max_pieces(plan.max_items), 2 * code_.settings.least_chunks));
    return code_.settings.radix * chunks + 1;
  }

  fill_program code_;
  offsets_check check_;
  scratch_block table_, starts_, kept_, spare_cargo_;
  std::array<scratch_block, 2> keys_;
  std::vector<scratch_block> spare_records_;
  scan_stage table_scan_;
  std::vector<pass_kernels> passes_;
  kernel mark_dropped_, find_position_bins_;
};

}  // namespace histocl::detail
