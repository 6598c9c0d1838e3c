#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <histocl/detail/tuning/defaults.hpp>

namespace histocl::detail {

struct fill_settings {
  launch_settings launch = {};
  /// Of a slot, and of the digit that one pass sorts by.
  std::uint32_t key_bits = 0, digit_bits = 0;
  /// The most digits that a pass tells apart.
  std::uint32_t radix = 1;
  /// Places have 64 bits.
  bool is_wide = false;
  /// As kernels/fill_per_core.cl describes.
  bool gathers_lines = false;
  /// The most pieces that one group counts, and the fewest such groups that fill the device.
  std::uint32_t most_pieces = 1, least_chunks = 1;

  std::uint32_t passes_for(std::uint32_t slot_count) const {
    if (slot_count <= radix) return 1;
    return static_cast<std::uint32_t>(divide_up(std::bit_width(slot_count - 1), digit_bits));
  }

  /// What is left of a key after so many passes, in bytes.
  std::uint32_t key_bytes_after(std::uint32_t passes) const {
    const std::uint32_t bits = key_bits - (std::min)(passes * digit_bits, key_bits);
    return bits == 0 ? 0 : std::bit_ceil((bits + 7) / 8);
  }
};

/// As tile_t in kernels/parts/fill_tile.cl, in the pass that needs most.
inline std::uint64_t fill_local_bytes(const device_limits& limits, const fill_settings& fill,
                                      std::uint64_t items_per_work_item) {
  const team_layout teams = team_layout::of(limits, fill.launch.work_group_size);
  const std::uint64_t tile = fill.launch.work_group_size * items_per_work_item;
  const std::uint64_t team_words = std::uint64_t{teams.count} * fill.radix;
  const std::uint64_t words =
      (teams.are_sub_groups ? tile : (std::max)(tile, team_words)) + teams.sum_space();
  const std::uint32_t extra_bytes =
      (std::max)(fill.key_bytes_after(1), fill.key_bits > 16 || fill.is_wide ? 2U : 0U);
  return 4 * (words + team_words + std::uint64_t{fill.radix} * (fill.is_wide ? 2 : 1)) +
         tile * extra_bytes + 8;
}

inline void choose_work_group_fill(resolver& policy, fill_settings& fill,
                                   std::size_t record_bytes) {
  const device_limits& limits = policy.limits();
  const std::uint64_t local_bytes = usable_local_bytes(limits);
  launch_settings& launch = fill.launch;
  launch.per_core = false;
  launch.work_group_size = policy.choose_work_group_size("fill", 256);
  const std::uint64_t row_bytes = 4 * (fill.radix + std::uint64_t{1});
  const std::uint64_t table_bytes = std::uint64_t{policy.choose("fill.table_kib", 128U << 10)}
                                    << 10;
  launch.max_groups =
      static_cast<std::uint32_t>(std::max<std::uint64_t>(table_bytes / row_bytes, 1));
  fill.most_pieces = static_cast<std::uint32_t>(std::bit_floor(std::clamp<std::uint64_t>(
      local_bytes / row_bytes, 1, (std::min)(launch.work_group_size, 8U))));
  fill.least_chunks = 4 * limits.compute_units;

  // A larger tile is written in longer runs, but it costs registers.
  const bool has_warps = limits.sub_groups == sub_group_kind::ptx && launch.work_group_size >= 32;
  std::uint32_t fitting = has_warps ? (fill.radix > 64 ? 32 : 24) : 16;
  // Wide records would push each other out of the cache.
  if (record_bytes > 8) fitting = 8;
  while (fitting > 1 && fill_local_bytes(limits, fill, fitting) > local_bytes) --fitting;
  launch.items_per_work_item = policy.choose("fill.items_per_work_item", fitting);
  policy.require_local_memory("fill", fill_local_bytes(limits, fill, launch.items_per_work_item));
}

inline void choose_per_core_fill(resolver& policy, fill_settings& fill) {
  fill.launch = choose_per_core_launch(policy, "fill");
  const std::uint64_t line_bytes =
      std::uint64_t{fill.radix} * (16 + 32 * (4 + fill.key_bytes_after(1))) + 64;
  fill.gathers_lines =
      policy.choose("fill.gather_lines", line_bytes <= policy.limits().local_memory_bytes);
  policy.require_local_memory(
      "fill", fill.gathers_lines ? line_bytes : 16 * (fill.radix + std::uint64_t{1}));
}

inline fill_settings choose_fill(resolver& policy, std::uint32_t slot_count,
                                 bool needs_wide = false, std::size_t record_bytes = 0) {
  const bool per_core = choose_per_core(policy, "fill");
  const std::uint64_t core_digits =
      std::min<std::uint64_t>(policy.limits().local_memory_bytes / 32, 4096);
  const auto core_bits = static_cast<std::uint32_t>(std::bit_width(core_digits) - 1);
  const std::uint32_t most_bits = policy.choose("fill.digit_bits", per_core ? core_bits : 8);

  const auto bits = static_cast<std::uint32_t>(std::bit_width(slot_count - 1));
  fill_settings fill{.key_bits = bits, .digit_bits = bits, .radix = slot_count};
  fill.is_wide = policy.choose("fill.wide_places", needs_wide);
  if (needs_wide && !fill.is_wide)
    throw argument_error("policy: 2^32 items or more need fill.wide_places=on");
  // The two bins of `flow` are not worth a second pass. Equal digits keep every pass cheap.
  if (slot_count > (1U << most_bits) + 2) {
    fill.digit_bits = static_cast<std::uint32_t>(divide_up(bits, divide_up(bits, most_bits)));
    fill.radix = 1U << fill.digit_bits;
  }
  if (per_core) {
    choose_per_core_fill(policy, fill);
  } else {
    choose_work_group_fill(policy, fill, record_bytes);
  }
  return fill;
}

}  // namespace histocl::detail
