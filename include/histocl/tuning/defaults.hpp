#pragma once

// Each stage's settings, and their defaults as pure functions of the device's limits. Those of
// count are in count_defaults.hpp.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include <histocl/tuning/resolver.hpp>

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

  std::uint32_t tile() const { return work_group_size * items_per_work_item; }

  /// Enough groups for `items`, each with at least `fixed_cost` items to make up for its start.
  std::uint32_t groups_for(std::uint64_t items, std::uint64_t fixed_cost = 0) const {
    // Waking a core takes about as long as handling this many items.
    const std::uint64_t share = std::max<std::uint64_t>(per_core ? 1 << 14 : tile(), fixed_cost);
    const std::uint64_t groups = std::clamp<std::uint64_t>(items / share, 1, max_groups);
    return static_cast<std::uint32_t>(std::max(groups, divide_up(items, most_items_per_group)));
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

/// The items that a work-item loads together.
inline std::uint32_t vector_items_for(const workload& work, std::uint32_t load_bytes) {
  return work.grain_bytes != 0 && load_bytes >= 4 ? std::max(load_bytes / work.grain_bytes, 1U) : 1;
}

/// For kernels that only read: every compute unit full, and a few wide loads in flight each.
inline launch_settings choose_reading_launch(resolver& policy, std::string_view stage,
                                             const workload& work, std::uint32_t group_size = 1024,
                                             std::uint32_t resident_items = 2048) {
  launch_settings launch{.per_core = false};
  launch.work_group_size = policy.choose_work_group_size(stage, group_size);
  launch.max_groups =
      choose_groups(policy, stage, std::min(resident_items / launch.work_group_size, 16U));
  launch.load_bytes = policy.choose(concat(stage, ".load_bytes"), 16U);
  const std::uint32_t vector_items = vector_items_for(work, launch.load_bytes);
  const std::uint32_t most = std::clamp(4 * vector_items, 8U, 32U);
  const std::uint32_t fitting =
      std::clamp(std::bit_floor(64 / work.item_bytes), vector_items, most);
  launch.items_per_work_item = policy.choose(concat(stage, ".items_per_work_item"), fitting);
  return launch;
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
                    (launch.items_per_work_item * value_bytes + 4 * std::max(value_bytes, 4U)));
  return launch;
}

struct fill_settings {
  launch_settings launch = {};
  /// The most digits that a pass tells apart. With more bins, it takes `digit_bits` of the bin.
  std::uint32_t radix = 1;
  std::uint32_t digit_bits = 0;
  /// Places and item numbers have 64 bits between passes.
  bool is_wide = false;
};

inline fill_settings choose_fill(resolver& policy, std::uint32_t bins, bool needs_wide = false) {
  const bool per_core = choose_per_core(policy, "fill");
  const std::uint64_t local_words = usable_local_bytes(policy.limits()) / 4;
  const auto core_bits = static_cast<std::uint32_t>(std::bit_width(local_words / 4) - 1);
  const std::uint32_t most_bits = policy.choose("fill.digit_bits", per_core ? core_bits : 8);

  // The two bins of `flow` are not worth a second pass. Equal digits keep every pass cheap.
  const auto bits = static_cast<std::uint32_t>(std::bit_width(bins - 1));
  fill_settings fill{.radix = bins, .digit_bits = bits};
  fill.is_wide = policy.choose("fill.wide_places", needs_wide);
  if (needs_wide && !fill.is_wide)
    throw argument_error("policy: 2^32 items or more need fill.wide_places=on");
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
    return team_words + std::max(team_words, items * launch.work_group_size) +
           std::uint64_t{fill.radix} * (fill.is_wide ? 2 : 1) +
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
