#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/detail/input/shape.hpp>
#include <histocl/detail/stages/offsets_check.hpp>
#include <histocl/detail/stages/partition.hpp>
#include <histocl/detail/stages/totals.hpp>
#include <histocl/detail/tuning/count_defaults.hpp>

namespace histocl::detail {

/// The most that a count will be asked for.
struct count_capacity {
  std::uint32_t slot_count, widest_channel;
  scalar_type count_type;
  /// The part of `count.scratch_kib` that another stage has.
  std::uint64_t scratch_taken = 0;
};

/// One call of a count.
struct count_request {
  std::size_t items, segments, slot_count;
  bool accumulates;
  const view& counts;
  const std::vector<per_statistic<view>>& weights;
  /// None, or one for each column.
  const std::vector<view>& unrounded;
  /// For a search alone.
  const view& offsets;
};

/// As pass_t in kernels/parts/shares.cl.
struct count_pass {
  std::uint32_t first_segment, segments, first_slot, slot_count;
  std::uint32_t counters = 0, slices = 1, shares = 1;
  std::uint32_t accumulates = 0, may_wrap = 0, owns_segments = 0;

  std::size_t cells() const { return std::size_t{segments} * slot_count; }
};

/// Counts items per slot, that is, per bin of the result, and keeps the totals of their weights.
class count_stage {
 public:
  count_stage(const planning& plan, const count_capacity& capacity)
      : has_segments_(plan.data.has_segments()),
        table_channels_(plan.data.is_table() ? plan.data.channels : 1),
        check_(plan) {
    const dataset_state& data = plan.data;
    const totals kept(data, plan.policy.limits(), plan.max_segments * capacity.slot_count,
                      plan.max_items);
    accumulation_ = kept.chosen();
    demand_ = demand_of(plan, capacity, kept);
    settings_ = choose_count(plan.policy, workload_of(data), demand_);
    if (settings_.strategy == count_strategy::direct) {
      if (const auto partition = choose_partition(plan.policy, demand_, settings_.launch))
        partition_.emplace(plan, *partition, capacity.count_type);
    }

    const count_pass largest{0, static_cast<std::uint32_t>(plan.max_segments), 0, 0,
                             demand_.counters};
    const std::uint64_t slices = slices_for(demand_.counters);
    if (settings_.steals_work) cursors_ = plan.scratch.reserve(scalar_type::uint32, slices);
    if (settings_.uses_scratch()) {
      // No call can use more groups than the largest has work for.
      launch_settings& launch = settings_.launch;
      const std::uint64_t useful = slices * launch.groups_for(cost_of(largest, plan.max_items));
      launch.max_groups =
          static_cast<std::uint32_t>(std::min<std::uint64_t>(launch.max_groups, useful));
      private_words_ = std::max<std::uint64_t>(launch.max_groups, slices) * cell_words();
      private_cells_ = plan.scratch.reserve(scalar_type::uint64, private_words_);
    }
    if (settings_.has_ledger)
      ledger_ = allocate_zeros(plan.owner, scalar_type::uint64, capacity.slot_count);
    program_builder builder = check_.start_program(plan);
    add_counts(builder, capacity.count_type, settings_.has_ledger);
    kept.add_source(builder);
    builder.set("REPEATS_SHARES",
                settings_.steals_work || cost_of(largest, plan.max_items) > most_items_per_group);
    const std::string_view entry = set_up_strategy(builder, data, kept);

    const program built(plan.owner, std::move(builder), entry, settings_.launch.work_group_size);
    check_.take_kernel(built);
    if (!settings_.has_ledger || settings_.steals_work) clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count");
    if (settings_.merges_rows) merge_rows_ = built.make_kernel("merge_rows");
    if (has_segments_ && kept.columns() == 0) clear_segments_ = built.make_kernel("clear_segments");
    if (kept.stray_words() > 0) choose_bands_ = built.make_kernel("choose_bands");
    if (kept.has_strays()) add_strays_ = built.make_kernel("add_strays");
    for (std::size_t k = 0; k < kept.columns(); ++k) {
      unrounded_words_.push_back(
          unrounded_words(data.source_of(data.weights[k]).type, data.weighting));
      finish_.push_back(built.make_kernel(concat("w", k, "_weight_finish").c_str()));
    }
  }

  histocl::accumulation accumulation() const { return accumulation_; }

  bool has_ledger() const { return settings_.has_ledger; }

  void enqueue(const running_call& call, const count_request& request) {
    bool resets_status = check_.enqueue(call, !request.accumulates);
    const std::size_t slots_at_once = (std::min)(request.slot_count, cells_per_pass_);
    const std::size_t segments_at_once = cells_per_pass_ / slots_at_once;
    // With no segments at all, one pass of none still reports bad offsets.
    for (std::size_t segment = 0; segment < std::max<std::size_t>(request.segments, 1);
         segment += segments_at_once) {
      for (std::size_t slot = 0; slot < request.slot_count; slot += slots_at_once) {
        const count_pass pass{
            static_cast<std::uint32_t>(segment),
            static_cast<std::uint32_t>((std::min)(segments_at_once, request.segments - segment)),
            static_cast<std::uint32_t>(slot),
            static_cast<std::uint32_t>((std::min)(slots_at_once, request.slot_count - slot))};
        run_pass(call, request, pass, std::exchange(resets_status, false));
      }
    }
  }

 private:
  bool is_weighted() const { return demand_.is_weighted(); }

  /// The 64-bit words of a group's cells.
  std::uint64_t cell_words() const { return settings_.capacity() * demand_.cell_bytes / 8; }

  /// Returns its entry file.
  std::string_view set_up_strategy(program_builder& builder, const dataset_state& data,
                                   const totals& kept) const {
    builder.set("COUNTS_RAW_BYTES", demand_.counts_raw_bytes);
    builder.set("COPIES", settings_.copies);
    builder.set("CAPACITY", settings_.capacity());
    builder.set("CELL_BYTES", demand_.cell_bytes);
    builder.set("MERGES_RUNS", settings_.merges_runs);
    builder.set("STEALS_WORK", settings_.steals_work);
    builder.set("HAS_WINDOWS", settings_.has_windows);
    builder.set("CLEARS_SEGMENTS", has_segments_ && !is_weighted());
    if (settings_.launch.per_core) {
      add_strips(builder, data);
      builder.set("ROW", settings_.counters);
      builder.set("MERGES_ROWS", settings_.merges_rows);
      builder.set("OVERLAPS", settings_.overlaps);
      if (settings_.overlaps) {
        builder.set("HOT_SPARES", hot_spares);
        builder.set("HAS_LOW_BYTES", settings_.has_low_bytes);
      }
      return "count_per_core.cl";
    }

    add_tile_loop(builder, data, settings_.launch);
    std::vector<std::string> channels(unrolled_channels(data));
    for (std::size_t k = 0; k < channels.size(); ++k) channels[k] = concat(k);
    builder.set_list("FOR_EACH_CHANNEL", channels);
    builder.set("ADDS_ITEMS", kept.are_records() &&
                                  settings_.strategy == count_strategy::work_group &&
                                  !settings_.uses_scratch());
    builder.set("ALWAYS_FITS", settings_.always_fits);
    if (data.is_table())
      builder.set("TAKES_ROWS", demand_.shares_weights && !settings_.merges_runs);
    builder.set("TABLE_GRAIN", has_interleaved_channels(data) ? 1 : 32);
    if (settings_.strategy == count_strategy::direct) {
      builder.set("CACHED_BINS", settings_.counters);
      return "count_direct.cl";
    }
    builder.set("SLICE_BINS", concat(settings_.counters, "u"));
    builder.set("HAS_SLICES", slices_for(demand_.counters) > 1);
    builder.set("LIMITS_LANES", builder.limits().prefers_many_lanes && demand_.cell_bytes > 32);
    builder.set("COUNTER_BITS", settings_.counter_bits);
    builder.set("SHUFFLES", settings_.block > 1);
    builder.set("SPARE_COUNTERS", settings_.spare_counters);
    builder.set("HAS_LOCAL_COUNTERS", settings_.place != counter_place::global);
    builder.set("HAS_GLOBAL_COUNTERS", settings_.place != counter_place::local);
    builder.set("FOLDED_SLOTS", settings_.folded_slots);
    return "count.cl";
  }

  /// Also sets scratch aside for the totals, which may take two fifths of it.
  count_demand demand_of(const planning& plan, const count_capacity& capacity, const totals& kept) {
    const dataset_state& data = plan.data;
    // The rest is for verdicts, cursors and alignment.
    std::uint64_t scratch = (choose_count_scratch(plan.policy) - capacity.scratch_taken) / 64 * 63;
    if (kept.columns() > 0) {
      result_cell_bytes_ =
          kept.bytes() + size_of(capacity.count_type) + std::size_t{4} * kept.stray_words();
      cells_per_pass_ = (std::min)(round_up(plan.max_segments * capacity.slot_count, 2),
                                   scratch / 5 / result_cell_bytes_ * 2);
      result_cells_ = plan.scratch.reserve(scalar_type::uint32, result_words(cells_per_pass_));
      scratch -= cells_per_pass_ * result_cell_bytes_;
    }
    const auto slot_count =
        static_cast<std::uint32_t>(std::min<std::size_t>(capacity.slot_count, cells_per_pass_));
    count_demand demand{
        .counters = slot_count,
        .scratch_bytes = scratch,
        .widest_channel =
            data.is_table() ? (std::min)(capacity.widest_channel, slot_count) : slot_count,
        .cell_bytes = 4 + kept.bytes(),
        .segments = plan.max_segments,
        .has_conditions = data.has_conditions(),
        .is_table = data.is_table(),
        .has_segments = has_segments_,
        .has_channels = data.channels > 1,
        .result_slots = capacity.slot_count,
        .items = plan.max_items,
        .may_fault = may_fault(data),
        .has_reals = kept.has_reals(),
        .is_one_column = data.channels == 1 && all_fields(data).size() == 1 && !data.tiles};
    if (has_segments_) demand.items_per_segment = plan.max_items / plan.max_segments;

    // Mapping 256 raw values is too much work for a short segment.
    const std::uint64_t raw_counters = 256 * data.channels;
    const auto is_byte = [&](const column& each) {
      return size_of(data.source_of(each).type) == 1;
    };
    demand.counts_raw_bytes =
        data.dimensions() == 1 && std::ranges::all_of(data.coordinates[0], is_byte) &&
        demand.items_per_segment >= 8192 && raw_counters * plan.max_segments <= result_limit;
    if (demand.counts_raw_bytes) {
      demand.counters = static_cast<std::uint32_t>(raw_counters);
      demand.widest_channel = data.is_table() ? 256 : demand.counters;
      demand.shares_weights = data.is_table() && kept.columns() > 0 && !kept.differ_by_channel() &&
                              has_interleaved_channels(data);
    }
    return demand;
  }

  std::size_t result_words(std::size_t cells) const {
    return totals::band_words + round_up(cells, 2) * result_cell_bytes_ / 4;
  }

  std::uint32_t slices_for(std::uint32_t counters) const {
    if (settings_.strategy != count_strategy::work_group) return 1;
    return static_cast<std::uint32_t>(divide_up(counters, settings_.counters));
  }

  /// The work of one slice, counted in items.
  std::uint64_t cost_of(const count_pass& pass, std::uint64_t items) const {
    return items * divide_up(table_channels_, pass.slices) +
           (has_segments_ ? std::uint64_t{pass.segments} * pass.counters : 0);
  }

  /// Sets the rest of `pass`, and returns how many groups take it.
  std::size_t share_out(count_pass& pass, const count_request& request) const {
    pass.counters = demand_.counts_raw_bytes ? demand_.counters : pass.slot_count;
    pass.slices = slices_for(pass.counters);
    const bool is_direct = settings_.strategy == count_strategy::direct;
    const std::uint64_t cost = cost_of(pass, request.items);
    launch_settings per_slice = settings_.launch;
    per_slice.max_groups = (std::max)(per_slice.max_groups / pass.slices, 1U);
    const std::uint64_t start = is_direct ? 0 : pass.counters / pass.slices;
    const std::uint32_t crews = (std::min)(per_slice.groups_for(cost, start), per_slice.max_groups);
    if (settings_.steals_work) per_slice.max_groups *= 8;
    pass.shares = pass.segments == 0 ? 0 : per_slice.groups_for(cost, start);

    pass.accumulates = request.accumulates;
    pass.may_wrap =
        request.accumulates || request.items > (std::numeric_limits<std::uint32_t>::max)();
    pass.owns_segments = !is_direct && !demand_.counts_raw_bytes && pass.segments > 2 * pass.shares;
    return std::size_t{crews} * pass.slices;
  }

  void run_pass(const running_call& call, const count_request& request, count_pass pass,
                bool resets_status) {
    const std::size_t groups = share_out(pass, request);
    const view counts = part_of(request.counts, pass, request);
    const view verdicts = check_.verdicts(call);
    const view result = is_weighted() ? result_cells_.in(call.scratch, result_words(pass.cells()))
                                      : reinterpret(counts, scalar_type::uint32);

    const bool has_ledger = settings_.has_ledger && !request.accumulates;
    const bool clears_counts =
        !is_weighted() && !request.accumulates && !has_ledger && !settings_.merges_rows;
    const bool clears_with_care = clears_counts && (pass.owns_segments || !verdicts.empty());
    call.clear(clear_, is_weighted() || (clears_counts && !clears_with_care) ? result : view(),
               resets_status && !has_ledger);
    if (clears_with_care) {
      call.launch(clear_segments_,
                  pass.owns_segments ? pass.shares + 1 : call.groups_to_write(clear_, pass.cells()),
                  verdicts, pass, counts);
    }
    const view cursors = settings_.steals_work ? cursors_.in(call.scratch, pass.slices) : view();
    call.clear(clear_, cursors, false);
    const view rows = private_words_ > 0 ? private_cells_.in(call.scratch, private_words_) : view();
    if (choose_bands_.get() != nullptr) call.launch(choose_bands_, 1, verdicts, pass, result);
    const auto count = [&](const view& scratch) {
      call.launch(count_, groups, verdicts, pass, result, cursors, scratch,
                  has_ledger ? ledger_ : view());
    };
    partition_ ? partition_->enqueue(call, request.items, counts, pass.may_wrap != 0, count)
               : count(rows);
    if (settings_.merges_rows) {
      call.chain.launch(merge_rows_, call.groups_to_write(merge_rows_, pass.slot_count),
                        call.status, pass, rows, counts);
    }
    if (add_strays_.get() != nullptr)
      call.launch(add_strays_, settings_.launch.groups_for(request.items), pass, result);
    finish_weights(call, request, pass, result);
  }

  static view part_of(const view& whole, const count_pass& pass, const count_request& request,
                      std::size_t width = 1) {
    const std::size_t first = pass.first_segment * request.slot_count + pass.first_slot;
    return whole.empty() ? whole : whole.slice(first * width, pass.cells() * width);
  }

  void finish_weights(const running_call& call, const count_request& request,
                      const count_pass& pass, const view& result) {
    using enum statistic;
    for (std::size_t k = 0; k < finish_.size(); ++k) {
      const auto output = [&](statistic kind) {
        return part_of(request.weights[k][kind], pass, request);
      };
      const view unrounded = request.unrounded.empty() ? view() : request.unrounded[k];
      // Rounding a sum is much work, so even a few bins are shared among the compute units.
      const std::uint64_t groups =
          (std::max)(call.groups_to_write(finish_[k], 4 * pass.cells()),
                     std::min<std::uint64_t>(pass.cells() / 128, settings_.launch.compute_units));
      call.chain.launch(finish_[k], groups, call.status, check_.verdicts(call), pass, result,
                        part_of(request.counts, pass, request), output(sum), output(sum_of_squares),
                        output(mean), output(variance), output(minimum), output(maximum),
                        part_of(unrounded, pass, request, unrounded_words_[k]));
    }
  }

  bool has_segments_;
  std::size_t table_channels_;
  offsets_check check_;
  std::size_t cells_per_pass_ = result_limit, result_cell_bytes_ = 0, private_words_ = 0;
  count_demand demand_{};
  count_settings settings_;
  scratch_block result_cells_, private_cells_, cursors_;
  /// Not in scratch, as it must stay zero between calls.
  view ledger_;
  kernel clear_, clear_segments_, count_, merge_rows_, choose_bands_, add_strays_;
  histocl::accumulation accumulation_ = histocl::accumulation::automatic;
  std::optional<partition_stage> partition_;
  /// For each weight column.
  std::vector<kernel> finish_;
  std::vector<std::size_t> unrounded_words_;
};

}  // namespace histocl::detail
