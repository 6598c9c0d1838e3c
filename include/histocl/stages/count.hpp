#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <histocl/stages/source.hpp>
#include <histocl/stages/stage.hpp>

namespace histocl::detail {

/// Gives the program the kernel clear(), and add_count() for counts of `type`.
inline void add_counts(program_builder& builder, scalar_type type, std::size_t max_items) {
  builder.define_type("count_t", opencl_name(type));
  builder.define("COUNTS_CARRY", max_items > std::numeric_limits<std::uint32_t>::max());
  builder.include("clear.cl");
  builder.include("count/add.cl");
}

/// Counts samples per slot, that is, per bin of the result.
class count_stage {
 public:
  /// `builder` has the input and the axis.
  count_stage(const planning& plan, program_builder builder, const workload& work,
              std::uint32_t max_slots, scalar_type count_type)
      : counts_bytes_(work.sample_bytes == 1),
        settings_(choose_count(plan.policy, work, counters_for(max_slots))) {
    const launch_settings& launch = settings_.launch;
    add_counts(builder, count_type, plan.max_items);
    builder.define("COUNTS_RAW_BYTES", counts_bytes_);
    builder.define("COPIES", settings_.copies);
    builder.include("count/counters.cl");
    if (settings_.strategy == count_strategy::per_core) {
      const std::uint32_t counters = counters_for(max_slots);
      row_ = static_cast<std::uint32_t>(per_core_row(counters));
      cores_ = std::min(launch.groups_for(plan.max_items, counters), launch.max_groups);
      private_counters_ = plan.scratch.reserve(scalar_type::uint32, private_counter_count());
      builder.define("ROW", row_);
      builder.include("chunk.cl");
      builder.include("count/strip.cl");
      builder.include("count/per_core.cl");
    } else {
      add_tile_loop(builder, work, launch.load_bytes, launch.items_per_work_item);
      builder.define("LOCAL_BINS", settings_.local_bins);
      builder.define("CACHED_BINS", settings_.cached_bins);
      builder.include(settings_.strategy == count_strategy::local ? "count/local.cl"
                                                                  : "count/global.cl");
    }
    const program built(plan.owner, builder, launch.work_group_size);
    clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count");
  }

  void enqueue(const running_call& call, const bindings& bound, std::size_t items,
               const view& counts) {
    const launch_settings& launch = settings_.launch;
    const std::uint32_t counters = counters_for(static_cast<std::uint32_t>(counts.size()));
    call.clear(clear_, counts);
    if (settings_.strategy == count_strategy::per_core) {
      call.launch(count_, std::min(launch.groups_for(items, counters), cores_), bound, counts,
                  counters, private_counters_.in(call.scratch, private_counter_count()));
    } else if (settings_.strategy == count_strategy::local) {
      const auto slices = static_cast<std::uint32_t>(divide_up(counters, settings_.local_bins));
      launch_settings per_slice = launch;
      per_slice.max_groups = std::max(launch.max_groups / slices, 1U);
      call.launch(count_, std::size_t{slices} * per_slice.groups_for(items, counters / slices),
                  bound, counts, counters, slices);
    } else {
      call.launch(count_, launch.groups_for(items), bound, counts);
    }
  }

 private:
  /// Bytes are counted by value and mapped to slots at the end.
  std::uint32_t counters_for(std::uint32_t slots) const { return counts_bytes_ ? 256 : slots; }

  std::size_t private_counter_count() const {
    return std::size_t{cores_} * settings_.copies * row_;
  }

  bool counts_bytes_;
  count_settings settings_;
  std::uint32_t row_ = 0, cores_ = 0;
  scratch_block private_counters_;
  kernel clear_, count_;
};

/// A count with one bin, which each work-item keeps in a register.
class count_if_stage {
 public:
  /// `builder` has the input and matches().
  count_if_stage(const planning& plan, program_builder builder, const workload& work)
      : launch_(choose_count_if(plan.policy, work)) {
    add_counts(builder, scalar_type::uint64, plan.max_items);
    if (launch_.per_core) {
      builder.include("chunk.cl");
      builder.include("count/matches_per_core.cl");
    } else {
      add_tile_loop(builder, work, launch_.load_bytes, launch_.items_per_work_item);
      builder.include("count/matches_work_group.cl");
    }
    const program built(plan.owner, builder, launch_.work_group_size);
    clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count_matches");
  }

  void enqueue(const running_call& call, const bindings& bound, std::size_t items,
               const view& count) {
    call.clear(clear_, count);
    call.launch(count_, launch_.groups_for(items), bound, count);
  }

 private:
  launch_settings launch_;
  kernel clear_, count_;
};

}  // namespace histocl::detail
