#pragma once

// Each stage's settings, and their defaults as pure functions of the device's limits. Those of
// count and fill have files of their own.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include <histocl/detail/tuning/resolver.hpp>
#include <histocl/detail/tuning/teams.hpp>

namespace histocl::detail {

/// What a stage is given to work on.
struct workload {
  std::uint32_t item_bytes;
  /// Where items can be loaded as vectors: the largest power of two that divides the bytes of an
  /// item in some array. Otherwise 0.
  std::uint32_t grain_bytes;
};

/// A group counts in 32 bits, and may get somewhat more than its share.
inline constexpr std::uint64_t most_items_per_group = 1U << 30;

struct launch_settings {
  bool per_core = true;
  std::uint32_t work_group_size = 1;
  std::uint32_t max_groups = 1;
  std::uint32_t items_per_work_item = 1;
  std::uint32_t load_bytes = 16;
  load_pattern pattern = load_pattern::striped;
  cache_hint hint = cache_hint::none;
  /// If not 0, a small input is spread over all compute units, down to so many per work-item.
  std::uint32_t least_items = 0, compute_units = 1;
  /// As parts/tile_loop.cl describes, for striped loads. It pays where each item takes much work.
  bool may_load_ahead = false;

  std::uint32_t tile() const { return work_group_size * items_per_work_item; }

  /// Enough groups for `items`, each with at least `fixed_cost` items to make up for its start.
  std::uint32_t groups_for(std::uint64_t items, std::uint64_t fixed_cost = 0) const {
    // Waking a core takes about as long as handling this many items.
    const std::uint64_t share = std::max<std::uint64_t>(per_core ? 1 << 14 : tile(), fixed_cost);
    const std::uint64_t small_share =
        (std::max)(std::uint64_t{least_items} * work_group_size, fixed_cost);
    const std::uint64_t spread =
        least_items == 0 ? 0 : std::min<std::uint64_t>(items / small_share, compute_units);
    const std::uint64_t groups =
        std::clamp<std::uint64_t>((std::max)(items / share, spread), 1, max_groups);
    return static_cast<std::uint32_t>((std::max)(groups, divide_up(items, most_items_per_group)));
  }
};

/// Drivers keep a little local memory for themselves.
inline std::uint64_t usable_local_bytes(const device_limits& limits) {
  constexpr std::uint64_t largest_useful = 64 << 10;
  return (std::min)(limits.local_memory_bytes, largest_useful) - 256;
}

/// For a default, which should leave a compute unit room for 512 work-items.
inline std::uint64_t local_share_bytes(device_limits limits, const launch_settings& launch) {
  if (limits.shares_local_memory && launch.work_group_size < 512) limits.local_memory_bytes /= 2;
  return usable_local_bytes(limits);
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

/// The items that a work-item loads together.
inline std::uint32_t vector_items_for(const workload& work, std::uint32_t load_bytes) {
  return work.grain_bytes != 0 && load_bytes >= 4 ? (std::max)(load_bytes / work.grain_bytes, 1U)
                                                  : 1;
}

/// For kernels that only read: every compute unit full, and a few wide loads in flight each.
inline launch_settings choose_reading_launch(resolver& policy, std::string_view stage,
                                             const workload& work, std::uint32_t group_size = 1024,
                                             std::uint32_t resident_items = 2048,
                                             std::uint32_t single_loads = 8) {
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size(stage, group_size);
  launch.max_groups =
      choose_groups(policy, stage, (std::min)(resident_items / launch.work_group_size, 16U));
  launch.load_bytes = policy.choose(concat(stage, ".load_bytes"), 16U);
  const std::uint32_t vector_items = vector_items_for(work, launch.load_bytes);
  const std::uint32_t most = std::clamp(4 * vector_items, single_loads, 32U);
  const std::uint32_t fitting =
      std::clamp(std::bit_floor(64 / work.item_bytes), vector_items, most);
  launch.items_per_work_item = policy.choose(concat(stage, ".items_per_work_item"), fitting);
  launch.compute_units = policy.limits().compute_units;
  launch.least_items = (std::min)(launch.items_per_work_item, (std::max)(vector_items, 4U));
  return launch;
}

/// As kernels/parts/counts.cl describes.
inline bool choose_ledger(resolver& policy, std::string_view stage, std::uint64_t items,
                          bool may_fault) {
  return !may_fault && items < std::uint64_t{1} << 40 &&
         policy.capability(concat(stage, ".one_launch"), policy.limits().has_atomics64);
}

inline launch_settings choose_count_if(resolver& policy, const workload& work) {
  return choose_per_core(policy, "count_if") ? choose_per_core_launch(policy, "count_if")
                                             : choose_reading_launch(policy, "count_if", work);
}

/// One item at a time, so that neighbouring work-items write neighbouring bins.
inline launch_settings choose_digitize(resolver& policy, workload work) {
  work.grain_bytes = 0;
  launch_settings launch = choose_count_if(policy, work);
  launch.load_bytes = 1;
  return launch;
}

struct scan_settings {
  launch_settings launch;
  bool is_one_pass = false, reverses_tiles = false;
};

/// Only a sum of integers is the same in whatever order one pass finds its parts.
inline scan_settings choose_scan(resolver& policy, std::uint32_t value_bytes,
                                 bool is_integer_sum = false) {
  if (choose_per_core(policy, "scan")) return {choose_per_core_launch(policy, "scan")};
  const device_limits& limits = policy.limits();
  scan_settings scan{
      {.per_core = false},
      is_integer_sum &&
          policy.capability("scan.one_pass", limits.has_device_fence() && limits.has_atomics64)};
  launch_settings& launch = scan.launch;
  // In two passes, short chunks keep the groups that run together close together in memory.
  const bool prefers_large =
      !scan.is_one_pass && value_bytes <= 4 && usable_local_bytes(limits) >= 40 << 10;
  launch.work_group_size = policy.choose_work_group_size("scan", prefers_large ? 1024 : 256);
  if (scan.is_one_pass) {
    scan.reverses_tiles = policy.choose("scan.reverses_tiles", false);
  } else {
    launch.max_groups = choose_groups(policy, "scan", 64);
  }
  // Beside its tile a group keeps two values per work-item. An odd count avoids bank conflicts.
  const std::uint64_t row_bytes = std::uint64_t{value_bytes} * launch.work_group_size;
  const std::uint64_t rows =
      std::max<std::uint64_t>(local_share_bytes(limits, launch) / row_bytes, 3);
  const auto fitting = static_cast<std::uint32_t>((rows - 3) | 1);
  const bool has_few_registers =
      launch.work_group_size > 512 || (limits.prefers_many_lanes && value_bytes > 4);
  const std::uint32_t most = scan.is_one_pass ? 23 : has_few_registers ? 7 : 15;
  launch.items_per_work_item = policy.choose("scan.items_per_work_item", (std::min)(fitting, most));
  policy.require_local_memory("scan", row_bytes * (launch.items_per_work_item + 2) + 16);
  return scan;
}

inline launch_settings choose_reduce(resolver& policy, std::uint32_t value_bytes) {
  if (choose_per_core(policy, "reduce")) {
    // More chunks than cores, as scattered reads take uneven time.
    return {.max_groups = choose_groups(policy, "reduce", 4)};
  }
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size("reduce", 128);
  launch.max_groups = choose_groups(policy, "reduce", 16);
  // An odd count avoids bank conflicts.
  launch.items_per_work_item = policy.choose("reduce.items_per_work_item", 9U);
  policy.require_local_memory(
      "reduce", std::uint64_t{launch.work_group_size} *
                    (launch.items_per_work_item * value_bytes + 4 * (std::max)(value_bytes, 4U)));
  return launch;
}

inline launch_settings choose_sort(resolver& policy, std::uint32_t key_bytes) {
  // More tiles than cores, as their segments take uneven time.
  if (choose_per_core(policy, "sort")) return {.max_groups = 4 * policy.limits().compute_units};
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size("sort", 256);
  launch.max_groups = 8 * policy.limits().compute_units;
  const std::uint64_t row_bytes = std::uint64_t{launch.work_group_size} * key_bytes;
  const std::uint64_t rows =
      std::clamp<std::uint64_t>(local_share_bytes(policy.limits(), launch) / row_bytes, 1, 4);
  launch.items_per_work_item =
      policy.choose("sort.items_per_work_item", static_cast<std::uint32_t>(rows));
  policy.require_local_memory("sort", row_bytes * launch.items_per_work_item + 8);
  return launch;
}

/// For kernels that read their input once, into a table in local memory.
inline launch_settings choose_tallying(resolver& policy, const workload& work,
                                       std::uint32_t group_size = 512) {
  if (choose_per_core(policy, "count_if")) return choose_per_core_launch(policy, "count_if");
  return choose_reading_launch(policy, "count_if", work, group_size);
}

struct sparse_settings {
  launch_settings launch;
  /// With 1, keys are counted where they are.
  std::uint32_t buckets = 1;
  /// What a group puts into buckets, in whole rounds of its work-items.
  std::uint32_t tile_items = 0;
};

/// Buckets pay if keys repeat, and are too many for a core's cache or for a group's local memory. A
/// segment's keys are close together already.
inline sparse_settings choose_sparse(resolver& policy, const workload& work, std::uint64_t items,
                                     std::uint32_t room, bool has_segments) {
  sparse_settings sparse{choose_tallying(policy, work, 1024)};
  if (has_segments) return sparse;
  const bool per_core = sparse.launch.per_core;
  const auto bytes = static_cast<std::uint32_t>(local_share_bytes(policy.limits(), sparse.launch));
  const bool gains =
      room > (per_core ? 1U << 19 : 1U << 14) && items / 4 >= (std::max)(room, 1U << 20);
  const std::uint32_t wanted = std::clamp(std::bit_ceil(room) >> (per_core ? 14 : 9), 256U, 4096U);
  sparse.buckets =
      policy.choose("sparse.buckets", gains ? (std::min)(wanted, std::bit_floor(bytes / 8)) : 1);
  if (sparse.buckets == 1) return sparse;
  // A tile is read three times, so those that a compute unit works on must stay in its cache.
  const std::uint32_t size = sparse.launch.work_group_size;
  const std::uint32_t fitting = (bytes - (std::min)(4 * sparse.buckets + 4, bytes)) / 2 / size;
  sparse.tile_items = size * std::clamp(fitting, 1U, per_core ? 16384U : 8U);
  policy.require_local_memory("sparse", 4 * sparse.buckets + 2 * sparse.tile_items + 4);
  return sparse;
}

}  // namespace histocl::detail
