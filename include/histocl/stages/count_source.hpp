#pragma once

// Puts a count's program together from kernels/count/.

#include <string>
#include <vector>

#include <histocl/stages/binner.hpp>
#include <histocl/stages/offsets_check.hpp>
#include <histocl/stages/totals.hpp>
#include <histocl/tuning/count_defaults.hpp>

namespace histocl::detail {

/// The 64-bit words of a group's cells.
inline std::uint64_t cell_words(const count_settings& settings, const count_demand& demand) {
  return settings.capacity() * demand.cell_bytes / 8;
}

inline void add_group_strategy(program_builder& builder, const dataset_state& data,
                               const count_settings& settings) {
  std::vector<std::string> channels(unrolled_channels(data));
  for (std::size_t k = 0; k < channels.size(); ++k) channels[k] = concat(k);
  builder.define_list("FOR_EACH_CHANNEL", channels);
  builder.define("ALWAYS_FITS", settings.always_fits);
  builder.define("TABLE_GRAIN", has_interleaved_channels(data) ? 1 : 32);
  builder.include("count/tally.cl");
  builder.include("count/probe.cl");
  if (settings.strategy == count_strategy::direct) {
    builder.define("CACHED_BINS", settings.counters);
    builder.include("count/direct.cl");
    return;
  }
  builder.define("SLICE_BINS", concat(settings.counters, "u"));
  builder.define("SHUFFLES", settings.block > 1);
  builder.define("SPARE_COUNTERS", settings.spare_counters);
  builder.define("HAS_LOCAL_COUNTERS", settings.place != counter_place::global);
  builder.define("HAS_GLOBAL_COUNTERS", settings.place != counter_place::local);
  builder.define("FOLDED_SLOTS", settings.folded_slots);
  if (settings.has_windows) builder.include("count/window.cl");
  builder.include("count/work_group.cl");
}

/// `builder` has the items, the axes, add_count() and OFFSETS_ARE_GOOD().
inline void add_count_kernels(program_builder& builder, const dataset_state& data,
                              const totals& kept, const count_demand& demand,
                              const count_settings& settings, bool repeats_shares) {
  builder.define("COUNTS_RAW_BYTES", demand.counts_raw_bytes);
  builder.define("COPIES", settings.copies);
  builder.define("CAPACITY", settings.capacity());
  builder.define("CELL_WORDS", cell_words(settings, demand));
  builder.define("HAS_PRIVATE_COUNTERS", settings.strategy != count_strategy::direct);
  builder.define("MERGES_RUNS", settings.merges_runs);
  builder.define("STEALS_WORK", settings.steals_work);
  builder.define("HAS_WINDOWS", settings.has_windows);
  builder.define("REPEATS_SHARES", repeats_shares);
  if (settings.launch.per_core) {
    builder.define("IS_PER_CORE", true);
    add_strips(builder, data);
  } else {
    add_tile_loop(builder, data, settings.launch);
  }
  kept.add_cells(builder);
  builder.include("count/pass.cl");
  builder.include("count/counters.cl");
  if (settings.launch.per_core) {
    builder.define("ROW", settings.counters);
    const bool overlaps = data.channels * data.dimensions() == 1 && data.conditions.empty() &&
                          !demand.is_weighted() && !demand.counts_raw_bytes;
    builder.define("OVERLAPS", overlaps);
    builder.define("HOT_SPARES", hot_spares);
    if (overlaps) builder.include("count/overlapped.cl");
    builder.define("MERGES_ROWS", settings.merges_rows);
    builder.include("count/per_core.cl");
    if (settings.merges_rows) builder.include("count/merge_rows.cl");
  } else {
    add_group_strategy(builder, data, settings);
  }
  if (data.has_segments() && kept.columns() == 0) builder.include("count/clear_segments.cl");
  kept.add_finish(builder);
}

}  // namespace histocl::detail
