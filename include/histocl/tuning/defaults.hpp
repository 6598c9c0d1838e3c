#pragma once

// Each stage's settings, and their defaults as pure functions of the device's limits.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include <histocl/tuning/resolver.hpp>

namespace histocl::detail {

/// What a stage is given to work on.
struct workload {
  std::uint32_t sample_bytes;
  /// Whether samples can be loaded as vectors.
  bool is_packed;
};

struct launch_settings {
  bool per_core = true;
  std::uint32_t work_group_size = 1;
  std::uint32_t max_groups = 1;
  std::uint32_t items_per_work_item = 1;
  std::uint32_t load_bytes = 16;

  std::uint32_t tile() const { return work_group_size * items_per_work_item; }

  /// Enough groups for `items`, each with at least `fixed_cost` items to make up for its start.
  std::uint32_t groups_for(std::uint64_t items, std::uint64_t fixed_cost = 0) const {
    // Waking a core takes about as long as handling this many items.
    const std::uint64_t share = std::max<std::uint64_t>(per_core ? 1 << 14 : tile(), fixed_cost);
    const std::uint64_t groups = std::clamp<std::uint64_t>(items / share, 1, max_groups);
    // A group counts in 32 bits.
    return static_cast<std::uint32_t>(std::max(groups, divide_up(items, 1U << 31)));
  }
};

/// Drivers keep a little local memory for themselves.
inline std::uint64_t usable_local_bytes(const device_limits& limits) {
  constexpr std::uint64_t largest_useful = 64 << 10;
  return std::min(limits.local_memory_bytes, largest_useful) - 256;
}

inline std::uint32_t choose_groups(resolver& policy, std::string_view stage, std::uint32_t each) {
  return policy.limits().compute_units *
         policy.choose(concat(stage, ".groups_per_compute_unit"), each);
}

inline bool choose_per_core(resolver& policy, std::string_view stage) {
  const auto fitting =
      policy.limits().is_cpu ? shape_strategy::per_core : shape_strategy::work_group;
  return policy.choose(concat(stage, ".strategy"), fitting) == shape_strategy::per_core;
}

inline launch_settings choose_per_core_launch(resolver& policy, std::string_view stage) {
  return {.max_groups = choose_groups(policy, stage, 1)};
}

/// Samples in one load, which is of one sample or of whole 32-bit words.
inline std::uint32_t vector_items_for(const workload& work, std::uint32_t load_bytes) {
  return work.is_packed && load_bytes >= 4 ? std::max(load_bytes / work.sample_bytes, 1U) : 1;
}

/// For kernels that only read: every compute unit full, and a few wide loads in flight each.
inline launch_settings choose_reading_launch(resolver& policy, std::string_view stage,
                                             const workload& work) {
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size(stage, 1024);
  launch.max_groups = choose_groups(policy, stage, std::min(2048 / launch.work_group_size, 16U));
  launch.load_bytes = policy.choose(concat(stage, ".load_bytes"), 16U);
  const std::uint32_t vector_items = vector_items_for(work, launch.load_bytes);
  launch.items_per_work_item =
      policy.choose(concat(stage, ".items_per_work_item"), std::clamp(4 * vector_items, 8U, 32U));
  return launch;
}

struct count_settings {
  count_strategy strategy = count_strategy::local;
  launch_settings launch = {};
  std::uint32_t copies = 1;
  /// Bins in local memory at once; more are counted a slice at a time.
  std::uint32_t local_bins = 0;
  std::uint32_t cached_bins = 0;
};

/// Counting's scratch stays below this at any bin count.
inline constexpr std::uint64_t count_scratch_limit = std::uint64_t{256} << 20;

/// One copy of a core's counters, with a spare for dropped samples. The odd padding keeps the
/// copies of one bin out of one cache set.
constexpr std::uint64_t per_core_row(std::uint64_t counters) { return round_up(counters, 16) + 17; }

inline count_settings choose_count(resolver& policy, const workload& work, std::uint32_t counters) {
  const device_limits& limits = policy.limits();
  const auto local_counters = static_cast<std::uint32_t>(usable_local_bytes(limits) / 4);
  // Each slice reads the whole input, so beyond a few of them global atomics win.
  constexpr std::uint32_t most_slices = 6;
  const bool fits_a_core = 4 * per_core_row(counters) <= count_scratch_limit;
  const auto fitting = limits.is_cpu && fits_a_core               ? count_strategy::per_core
                       : counters <= most_slices * local_counters ? count_strategy::local
                                                                  : count_strategy::global;
  count_settings count{.strategy = policy.choose("count.strategy", fitting)};

  if (count.strategy == count_strategy::per_core) {
    count.launch = choose_per_core_launch(policy, "count");
    count.copies = policy.choose("count.copies", counters <= 2048 ? 4U : 1U);
    const std::uint64_t rows = count_scratch_limit / (4 * per_core_row(counters) * count.copies);
    if (rows == 0) {
      throw unsupported_error(concat("policy: count.strategy=per_core can't keep ", count.copies,
                                     " copies of ", counters, " bins in ", count_scratch_limit,
                                     " bytes"));
    }
    count.launch.max_groups =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(count.launch.max_groups, rows));
    return count;
  }

  count.launch = choose_reading_launch(policy, "count", work);
  if (count.strategy == count_strategy::global) {
    count.cached_bins =
        policy.choose("count.cached_bins", std::min(std::bit_floor(local_counters / 2), 4096U));
    policy.require_local_memory("count", std::uint64_t{8} * count.cached_bins);
  } else {
    // Bytes arrive four times as fast as floats and need a memory bank for each lane.
    const std::uint32_t against_hot_bins = limits.merges_local_atomics ? 0 : 2048;
    const std::uint32_t for_copies =
        std::min(work.sample_bytes == 1 ? 8192 : against_hot_bins, local_counters);
    count.copies =
        policy.choose("count.copies", std::clamp(std::bit_floor(for_copies / counters), 1U, 32U));
    count.local_bins =
        std::min(policy.choose("count.local_bins", local_counters / count.copies), counters);
    policy.require_local_memory("count", 4 * (std::uint64_t{count.local_bins} * count.copies + 32));
  }
  return count;
}

inline launch_settings choose_count_if(resolver& policy, const workload& work) {
  return choose_per_core(policy, "count_if") ? choose_per_core_launch(policy, "count_if")
                                             : choose_reading_launch(policy, "count_if", work);
}

inline launch_settings choose_scan(resolver& policy, std::uint32_t value_bytes) {
  if (choose_per_core(policy, "scan")) return choose_per_core_launch(policy, "scan");
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size("scan", 256);
  launch.max_groups = choose_groups(policy, "scan", 16);
  // Beside its tile a group keeps two values per work-item. An odd count avoids bank conflicts.
  const std::uint64_t row_bytes = std::uint64_t{value_bytes} * launch.work_group_size;
  const std::uint64_t rows =
      std::max<std::uint64_t>(usable_local_bytes(policy.limits()) / row_bytes, 3);
  const auto fitting = static_cast<std::uint32_t>((rows - 3) | 1);
  launch.items_per_work_item = policy.choose("scan.items_per_work_item", std::min(fitting, 15U));
  policy.require_local_memory("scan", row_bytes * (launch.items_per_work_item + 2));
  return launch;
}

struct fill_settings {
  launch_settings launch = {};
  /// The most digits that a pass tells apart. With more bins, it takes `digit_bits` of the bin.
  std::uint32_t radix = 1;
  std::uint32_t digit_bits = 0;
};

inline fill_settings choose_fill(resolver& policy, std::uint32_t bins) {
  const bool per_core = choose_per_core(policy, "fill");
  const std::uint64_t local_words = usable_local_bytes(policy.limits()) / 4;
  const auto core_bits = static_cast<std::uint32_t>(std::bit_width(local_words / 4) - 1);
  const std::uint32_t most_bits = policy.choose("fill.digit_bits", per_core ? core_bits : 8);

  // The two bins of `flow` are not worth a second pass. Equal digits keep every pass cheap.
  const auto bits = static_cast<std::uint32_t>(std::bit_width(bins - 1));
  fill_settings fill{.radix = bins, .digit_bits = bits};
  if (bins > (1U << most_bits) + 2) {
    fill.digit_bits = static_cast<std::uint32_t>(divide_up(bits, divide_up(bits, most_bits)));
    fill.radix = 1U << fill.digit_bits;
  }
  if (per_core) {
    fill.launch = choose_per_core_launch(policy, "fill");
    policy.require_local_memory("fill", 16 * (fill.radix + std::uint64_t{1}));
    return fill;
  }

  launch_settings& launch = fill.launch;
  launch.per_core = false;
  launch.work_group_size = policy.choose_work_group_size("fill", 256);
  launch.max_groups = choose_groups(policy, "fill", 32);
  // As fill_memory_t in kernels/fill/work_group.cl.
  const std::uint64_t team_words = divide_up(launch.work_group_size, 32) * fill.radix;
  const auto words_for = [&](std::uint64_t items) {
    return team_words + std::max(team_words, items * launch.work_group_size) + fill.radix +
           std::uint64_t{2} * launch.work_group_size;
  };
  // More digits need a larger tile to be written in runs, but it costs registers.
  std::uint32_t fitting = policy.limits().has_inline_ptx && fill.radix > 128 ? 32 : 16;
  while (fitting > 1 && words_for(fitting) > local_words) fitting /= 2;
  launch.items_per_work_item = policy.choose("fill.items_per_work_item", fitting);
  policy.require_local_memory("fill", 4 * words_for(launch.items_per_work_item));
  return fill;
}

}  // namespace histocl::detail
