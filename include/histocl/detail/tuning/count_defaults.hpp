#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <histocl/detail/tuning/defaults.hpp>

namespace histocl::detail {

/// The most that one pass of a count asks for.
struct count_demand {
  /// For each segment.
  std::uint32_t counters;
  /// Counting's scratch, less what the totals of weights take.
  std::uint64_t scratch_bytes;
  /// A table's slices read only their own channels.
  std::uint32_t widest_channel = counters;
  std::uint32_t cell_bytes = 4;
  std::uint64_t segments = 1;
  std::uint64_t items_per_segment = ~std::uint64_t{0};
  bool counts_raw_bytes = false;
  bool has_conditions = false;
  bool is_table = false;
  bool has_segments = false, has_channels = false;
  std::uint32_t result_slots = counters;
  std::uint64_t items = ~std::uint64_t{0};
  bool may_fault = false;
  bool has_reals = false;
  /// One coordinate of one channel, with no condition or weight.
  bool is_one_column = false;
  /// A table whose rows of bytes have the same weights in every channel.
  bool shares_weights = false;

  bool is_weighted() const { return cell_bytes > 4; }

  /// Whether each counter is a bin of one histogram's counts, and no more.
  bool is_plain() const {
    return !is_weighted() && !has_segments && !is_table && !counts_raw_bytes;
  }
};

struct count_settings {
  count_strategy strategy = count_strategy::work_group;
  launch_settings launch = {};
  counter_place place = counter_place::local;
  bool merges_runs = false, steals_work = false;
  /// As parts/window.cl, parts/counts.cl and count_per_core.cl describe.
  bool has_windows = false, has_ledger = false, merges_rows = false;
  /// With a ledger, the slots that raw values are first added up in.
  std::uint32_t folded_slots = 0;
  std::uint32_t copies = 1;
  /// The counters of one copy: a group's slice, a core's row, or the cached bins.
  std::uint32_t counters = 0;
  /// Every item has a counter, so none needs a spare or a check.
  bool always_fits = false;
  std::uint32_t spare_counters = 0;
  /// A table's counters are shuffled in blocks.
  std::uint32_t block = 1;

  /// As parts/packed.cl describes.
  std::uint32_t counter_bits = 32;

  /// As parts/overlapped.cl describes.
  bool overlaps = false, has_low_bytes = false;

  /// All the cells of a group.
  std::uint64_t capacity() const {
    return round_up(
        round_up(std::uint64_t{counters} * copies + spare_counters, std::uint64_t{block} * copies),
        2);
  }

  bool uses_scratch() const {
    return strategy == count_strategy::per_core || place != counter_place::local;
  }
};

inline std::uint64_t choose_count_scratch(resolver& policy) {
  return std::uint64_t{policy.choose("count.scratch_kib", 256U << 10)} << 10;
}

inline constexpr std::uint32_t hot_spares = 16;

/// With fewer, the start of a work-group takes much of its time.
inline constexpr std::uint64_t brief_items = 1 << 22;

/// Beyond so many counters, an atomic for each from every group takes longer than a launch.
inline constexpr std::uint32_t most_quick_atomics = 4096;

/// One copy of a core's counters, with spares for dropped samples and for a hot bin. The odd
/// length keeps the copies of one bin out of one cache set.
constexpr std::uint64_t per_core_row(std::uint64_t counters) {
  return round_up(counters, 16) + 1 + hot_spares;
}

/// Copies must be cleared and merged for each segment and share, which short ones don't repay.
inline std::uint32_t choose_copies(resolver& policy, const count_demand& demand,
                                   std::uint64_t useful) {
  const std::uint64_t share = demand.items / policy.limits().compute_units;
  const std::uint64_t repaid = (std::min)(demand.items_per_segment, share) / demand.counters / 4;
  const std::uint64_t copies = std::clamp<std::uint64_t>((std::min)(useful, repaid), 1, 32);
  return policy.choose("count.copies", static_cast<std::uint32_t>(std::bit_floor(copies)));
}

/// Fewer groups, if their private counters would not fit in scratch.
inline void fit_in_scratch(const resolver& policy, const count_demand& demand,
                           std::uint64_t least_groups, count_settings& count) {
  const std::uint64_t groups = demand.scratch_bytes / (count.capacity() * demand.cell_bytes);
  if (groups < least_groups) {
    throw unsupported_error(concat("policy: ", count.copies, " copies of ", demand.counters,
                                   " bins don't fit in scratch under ", policy.chosen()));
  }
  count.launch.max_groups =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(count.launch.max_groups, groups));
}

inline void choose_per_core_count(resolver& policy, const count_demand& demand,
                                  count_settings& count) {
  count.launch = choose_per_core_launch(policy, "count");
  count.counters = static_cast<std::uint32_t>(per_core_row(demand.counters));
  const std::uint64_t row_bytes = std::uint64_t{count.counters} * demand.cell_bytes;
  const bool has_room = 8 * row_bytes <= demand.scratch_bytes;
  // Copies that leave the nearest cache far behind cost more than they save.
  const std::uint64_t cached = std::min<std::uint64_t>((64 << 10) / row_bytes, 4);
  count.copies = choose_copies(policy, demand, demand.counters <= 2048 && has_room ? cached : 1);
  count.overlaps = demand.is_one_column && !demand.counts_raw_bytes;
  if (count.overlaps && has_room) {
    const bool are_many =
        demand.counters > 16384 && demand.items_per_segment / 16 > demand.counters;
    count.has_low_bytes = policy.choose("count.low_bytes", are_many);
    count.spare_counters = count.has_low_bytes ? count.counters / 4 + 1 : 0;
  }
  fit_in_scratch(policy, demand, 1, count);
  const bool has_one_share_each = !count.steals_work && !demand.has_segments && !demand.is_table &&
                                  demand.items <= most_items_per_group;
  count.merges_rows = has_one_share_each && demand.counters > most_quick_atomics &&
                      !demand.is_weighted() && !demand.counts_raw_bytes;
}

inline void choose_direct_count(resolver& policy, const count_demand& demand,
                                count_settings& count) {
  const std::uint64_t entry_bytes = 4 + demand.cell_bytes;
  const std::uint64_t fitting = std::bit_floor(usable_local_bytes(policy.limits()) / entry_bytes);
  count.counters = policy.choose(
      "count.cached_bins", static_cast<std::uint32_t>(std::min<std::uint64_t>(fitting, 4096)));
  policy.require_local_memory("count", entry_bytes * count.capacity() + 64);
}

inline void choose_work_group_count(resolver& policy, const count_demand& demand,
                                    count_settings& count) {
  const device_limits& limits = policy.limits();
  count.place = policy.choose("count.counters", counter_place::local);
  const std::uint64_t local_cells = local_share_bytes(limits, count.launch) / demand.cell_bytes;
  const std::uint64_t cells =
      count.place == counter_place::global
          ? (std::max)(demand.scratch_bytes / demand.cell_bytes / count.launch.max_groups,
                       local_cells)
          : local_cells;

  // Bytes arrive four times as fast as floats and need a memory bank for each lane. Weights are
  // added by retrying, which suffers most from a shared counter.
  const bool wants_all = demand.counts_raw_bytes || demand.is_weighted();
  const std::uint64_t against_hot_bins = limits.merges_local_atomics ? 0 : 2048;
  const std::uint64_t for_copies =
      wants_all ? local_cells : (std::min)(against_hot_bins, local_cells);
  count.block = demand.is_table && local_cells >= 64 ? 32 : 1;
  // Spare counters take a block of their own.
  const bool may_spare =
      !demand.is_weighted() &&
      (!demand.counts_raw_bytes || demand.has_conditions || demand.counters > cells);
  const std::uint64_t for_spares = count.block > 1 && may_spare ? count.block : 0;
  count.copies = choose_copies(policy, demand,
                               for_copies / (round_up(demand.counters, count.block) + for_spares));

  const std::uint64_t useful = (std::min)(demand.counters * demand.segments,
                                          std::max<std::uint64_t>(demand.counters, local_cells));
  const auto fitting = static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(cells / count.copies / count.block * count.block, for_spares + 1,
                                1 << 24) -
      for_spares);
  count.counters = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(policy.choose("count.slice_bins", fitting), useful));
  count.always_fits =
      demand.counts_raw_bytes && !demand.has_conditions && count.counters >= demand.counters;
  if (!count.always_fits && !demand.is_weighted() && count.place == counter_place::local) {
    count.spare_counters = 32;
  }
  if (count.place != counter_place::global) {
    policy.require_local_memory("count", count.capacity() * demand.cell_bytes + 64);
  }
  if (count.uses_scratch()) {
    fit_in_scratch(policy, demand, divide_up(demand.counters, count.counters), count);
  }

  const bool is_sliced = count.counters < demand.counters;
  if (is_sliced && !demand.has_segments && !demand.has_channels && !demand.counts_raw_bytes) {
    count.has_windows = policy.choose("count.windows", true);
  }
  if (count.has_windows && demand.is_plain() && !count.merges_runs && !count.uses_scratch()) {
    // Two slices take no longer than narrow counters do, and a short share never takes those.
    const std::uint64_t slices = divide_up(demand.counters, count.capacity());
    const bool pays = slices > 2 && demand.items / count.launch.max_groups * slices >= 1 << 16;
    count.counter_bits = policy.choose("count.counter_bits", !pays ? 32U : slices <= 4 ? 8U : 4U);
  }
}

inline void choose_count_ledger(resolver& policy, const count_demand& demand,
                                count_settings& count) {
  const std::uint32_t folded = demand.counts_raw_bytes ? demand.result_slots : 0;
  const std::uint64_t local_bytes =
      count.capacity() * demand.cell_bytes + 4 * std::uint64_t{folded};
  const bool can_fold =
      !count.launch.per_core && local_bytes <= usable_local_bytes(policy.limits());
  if (demand.result_slots > most_quick_atomics || demand.has_segments ||
      count.counters < demand.counters || (folded > 0 && !can_fold))
    return;
  count.has_ledger = choose_ledger(policy, "count", demand.items, demand.may_fault);
  count.folded_slots = count.has_ledger ? folded : 0;
}

inline count_strategy fitting_strategy(const device_limits& limits, const count_demand& demand) {
  const bool fits_a_core =
      (per_core_row(demand.counters) + 1) * demand.cell_bytes <= demand.scratch_bytes;
  if (limits.is_cpu && fits_a_core) return count_strategy::per_core;
  // Each slice reads the whole input, so beyond a few of them atomics on the result win. Where
  // local memory is no nearer than the result, they win at once.
  const std::uint64_t most_slices = limits.emulates_local_memory ? 1 : 6;
  const std::uint64_t local_cells = usable_local_bytes(limits) / demand.cell_bytes;
  return demand.widest_channel <= most_slices * local_cells ? count_strategy::work_group
                                                            : count_strategy::direct;
}

inline count_settings choose_count(resolver& policy, const workload& work,
                                   const count_demand& demand) {
  count_settings count{
      .strategy = policy.choose("count.strategy", fitting_strategy(policy.limits(), demand)),
      .steals_work = policy.choose("count.shares", sharing::even) == sharing::stealing};
  if (count.strategy == count_strategy::per_core) {
    choose_per_core_count(policy, demand, count);
    choose_count_ledger(policy, demand, count);
    return count;
  }
  const bool is_direct = count.strategy == count_strategy::direct;
  // Small groups hide the barriers of short segments best, and retry least when they add a sum.
  const bool is_one_sum = demand.has_reals && demand.cell_bytes <= 12 && demand.counters <= 2048;
  const bool prefers_small =
      !is_direct && (demand.items_per_segment < demand.counters || is_one_sum);
  const bool is_brief = !is_direct && demand.items < brief_items && demand.counters <= 2048;
  const bool would_spill =
      policy.limits().has_few_registers() && (demand.counts_raw_bytes || demand.cell_bytes > 32);
  // A table is read value by value. On an H100, more loads at once gain only for bytes.
  const std::uint32_t table_loads = demand.counts_raw_bytes ? 16 : 10;
  count.launch = choose_reading_launch(policy, "count", work,
                                       prefers_small             ? 256
                                       : is_brief || would_spill ? 512
                                                                 : 1024,
                                       demand.has_channels && !prefers_small ? 2048 : 1024,
                                       demand.is_table && !demand.is_weighted() ? table_loads : 8);
  count.launch.pattern = policy.choose("count.load_pattern", load_pattern::striped);
  // On an H200, it costs bytes 4%, doubles up to 8%, and atomics on the result 14% or more.
  const bool is_wide = demand.is_one_column && work.item_bytes == 8;
  count.launch.may_load_ahead = !is_direct && !demand.counts_raw_bytes && !is_wide &&
                                count.launch.pattern == load_pattern::striped;
  count.launch.hint = policy.choose("count.cache_hint", cache_hint::none);
  const bool takes_rows = demand.shares_weights && !demand.has_reals;
  count.merges_runs =
      policy.choose("count.merge_runs", is_direct || (demand.is_weighted() && !takes_rows));
  (is_direct ? choose_direct_count : choose_work_group_count)(policy, demand, count);
  if (!is_direct) choose_count_ledger(policy, demand, count);
  return count;
}

}  // namespace histocl::detail
