#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <histocl/detail/stages/fill_outputs.hpp>
#include <histocl/detail/stages/offsets_check.hpp>
#include <histocl/detail/tuning/piece_defaults.hpp>

namespace histocl::detail {

/// Groups items by the path `direct` or `buckets`, in one to three launches.
class piece_stage {
 public:
  piece_stage(planning plan, fill_path path, const piece_settings& settings, const fill_size& most,
              const fill_shape& shape)
      : path_(path),
        settings_(settings),
        check_(plan),
        table_words_(settings.table_words(most)),
        table_(plan.scratch.reserve(scalar_type::uint32, table_words_)),
        spare_(plan.scratch.reserve(scalar_type::uint32, settings.spare_words(path, most.items))),
        marks_(allocate_zeros(plan.owner, scalar_type::uint64, settings.marks())),
        any_item_may_fault_(any_item_may_fault(plan.data)) {
    bind_record_targets(plan.bound, plan.data.records);
    program_builder builder = check_.start_program(plan);
    add_fill_outputs(builder, plan.data, shape);
    builder.set("WRITES_BINS", shape.writes_bins);
    builder.set("WRITES_POSITION_BINS", shape.writes_position_bins);
    const std::string_view entry = set_up_path(builder, plan.data);
    const program built(plan.owner, std::move(builder), entry, settings.launch.work_group_size);
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    place_ = built.make_kernel("place");
    // Each launch has a kernel of its own, whose arguments then change little.
    count_ = built.make_kernel("place");
    if (path == fill_path::buckets) split_ = built.make_kernel("split");
  }

  void enqueue(running_call call, const fill_request& output) {
    bind_record_targets(call.bound, output.moved);
    const std::size_t items = call.data.items.size;
    // The bins that the plan has to spare are bins like any other, and stay empty.
    const piece_layout layout =
        settings_.lay_out(path_, {items, static_cast<std::uint32_t>(output.offsets.size() - 1),
                                  output.segment_bins, call.data.segments()});
    const bool has_verdicts = call.data.offsets && call.data.segments() > most_offsets_to_recheck;
    std::uint32_t first_steps = has_verdicts || any_item_may_fault_ ? 0 : resets_status;
    if (has_verdicts) {
      check_.enqueue(call, true);
    } else if (any_item_may_fault_) {
      call.clear(clear_, {});
    }

    ++calls_;
    const view verdicts = has_verdicts ? check_.verdicts(call) : view();
    const view table = table_.in(call.scratch, table_words_);
    const view spare = spare_.in(call.scratch, settings_.spare_words(path_, items));
    const auto launch = [&](kernel& target, std::size_t groups, std::uint32_t steps) {
      call.launch(target, groups, verdicts, layout, steps | std::exchange(first_steps, 0), calls_,
                  marks_, table, spare, output.offsets, output.positions, output.entries,
                  output.bins, output.position_bins);
    };
    const launch_settings& groups = settings_.launch;
    const std::size_t cells = std::size_t{layout.cells} * layout.windows;
    const std::size_t all =
        groups.per_core ? cells : cells + std::size_t{layout.buckets} * layout.windows;
    if (path_ == fill_path::buckets) launch(split_, split_groups(items), 0);
    const bool has_segment_buckets = path_ == fill_path::direct && layout.buckets > 1;
    const bool shares_buckets =
        layout.cells > 1 && (groups.per_core || !settings_.recounts(path_, items));
    if (!has_segment_buckets && !shares_buckets) return launch(place_, all, counts | places);
    if (!has_segment_buckets && settings_.meet)
      return launch(place_, all, counts | writes_rows | places);
    launch(count_, has_segment_buckets ? all : cells, counts | writes_rows);
    launch(place_, all, places);
  }

 private:
  /// As in kernels/parts/placing.cl.
  static constexpr std::uint32_t counts = 1, places = 2, writes_rows = 4, resets_status = 8;
  static constexpr std::size_t most_offsets_to_recheck = 2048;

  /// Returns its entry file.
  std::string_view set_up_path(program_builder& builder, const dataset_state& data) const {
    if (settings_.launch.per_core) {
      add_strips(builder, data);
      return "fill_direct_per_core.cl";
    }
    builder.set("ITEMS_PER_WORK_ITEM", settings_.launch.items_per_work_item);
    builder.set("PIECES_MEET", settings_.meet);
    builder.set("IS_STABLE", settings_.is_stable);
    builder.set("DIGIT_BITS", settings_.digit_bits);
    builder.set("WINDOW_BINS", settings_.window_bins);
    builder.set("SORT_WORDS", settings_.sort_words(builder.limits()));
    if (path_ == fill_path::direct) return "fill_direct.cl";
    builder.set("SPLIT_BITS", settings_.split_bits());
    builder.set("BATCH_RUNS", settings_.batch_runs());
    return "fill_buckets.cl";
  }

  /// One for each tile, but few enough that those a short length leaves idle cost little.
  std::size_t split_groups(std::size_t items) const {
    const launch_settings& launch = settings_.launch;
    const std::size_t tiles = (std::max)(std::min<std::size_t>(items / launch.work_group_size, 128),
                                         items >> settings_.split_bits());
    return std::min<std::size_t>(tiles + 1, std::size_t{4} * launch.compute_units);
  }

  fill_path path_;
  piece_settings settings_;
  offsets_check check_;
  std::size_t table_words_;
  scratch_block table_, spare_;
  /// Not scratch, as it outlasts a call.
  view marks_;
  std::uint64_t calls_ = 0;
  bool any_item_may_fault_;
  kernel clear_, split_, count_, place_;
};

}  // namespace histocl::detail
