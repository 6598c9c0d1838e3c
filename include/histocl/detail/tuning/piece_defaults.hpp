#pragma once

// Which path a grouping takes at each size. The sizes were measured on an H100 and on PoCL.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <histocl/detail/tuning/piece_settings.hpp>

namespace histocl::detail {

inline void choose_piece_groups(resolver& policy, piece_settings& pieces, const fill_size& most) {
  const device_limits& limits = policy.limits();
  launch_settings& launch = pieces.launch;
  launch = {.per_core = false, .compute_units = limits.compute_units};
  // Many buckets are done sooner by small groups, of which a compute unit runs several.
  const bool has_one_bucket = most.bins <= piece_settings::few_bins || most.items <= 1 << 14;
  launch.work_group_size = policy.choose_work_group_size(
      "pieces", has_one_bucket && usable_local_bytes(limits) >= 47 << 10 ? 512 : 256);
  pieces.meet = limits.has_device_fence() && policy.choose("pieces.meet", !limits.is_cpu);
  launch.max_groups = choose_groups(policy, "pieces", 1);
  pieces.digit_bits =
      (std::min)(static_cast<std::uint32_t>(std::countr_zero(launch.work_group_size)), 8U);
  // A bucket of uniform data is about a power of two long, and should still be one tile.
  const bool has_registers = !limits.is_cpu && limits.sub_groups != sub_group_kind::intel;
  launch.items_per_work_item =
      launch.work_group_size <= 256 && most.items > 1 << 19 && has_registers ? 18 : 9;
  pieces.window_bins = std::bit_ceil(std::clamp(most.bins, 2U, 4096U));
  while (pieces.local_bytes(limits) > local_share_bytes(limits, launch) && pieces.digit_bits > 4) {
    if (pieces.window_bins > 1024) {
      pieces.window_bins /= 2;
    } else {
      launch.items_per_work_item = (launch.items_per_work_item + 1) / 2;
      --pieces.digit_bits;
    }
  }
  launch.items_per_work_item =
      policy.choose("pieces.items_per_work_item", launch.items_per_work_item);
  pieces.window_bins = policy.choose("pieces.window_bins", pieces.window_bins);
  policy.require_local_memory("pieces", pieces.local_bytes(limits));
}

inline void fit_cores(resolver& policy, piece_settings& pieces, const fill_size& most) {
  pieces.launch = choose_per_core_launch(policy, "fill");
  pieces.recounted_items = policy.choose("pieces.recounted_items", 1U << 16);
  const std::uint32_t fitting = most.bins > 4096 ? 1 << 21 : 1 << 16;
  const std::size_t most_items =
      policy.choose("pieces.most_items", most.bins > 1 << 22 ? 0 : fitting);
  pieces.direct_below = most_items == 0 ? 0 : most_items + 1;
}

inline void fit_groups(resolver& policy, piece_settings& pieces, const fill_size& most,
                       bool has_device_length) {
  choose_piece_groups(policy, pieces, most);
  const bool splits_segments = pieces.can_group_segments(most);
  const bool has_few_bins = (splits_segments ? most.segment_bins : most.bins) <=
                            (std::min)(piece_settings::few_bins, 2 * pieces.window_bins);
  const bool meets_directly = pieces.meet && has_few_bins && !splits_segments;
  pieces.recounted_items =
      policy.choose("pieces.recounted_items", meets_directly ? pieces.launch.tile() : 1U << 14);
  pieces.recounted_bucket_items = pieces.meet ? 0 : 4 * pieces.recounted_items;

  // Digits would take three passes.
  const bool has_many_bins = most.bins > 1 << 16 && most.bins <= 1 << 20;
  // A length on the device may be far below its bound, and only pieces are then as quick.
  const std::uint32_t bits = has_device_length                 ? 24
                             : splits_segments && has_few_bins ? 23
                             : has_many_bins                   ? 22
                                                               : 21;
  const std::size_t below = policy.choose("pieces.most_items", 1U << bits) + std::size_t{1};
  const std::size_t windows = most.bins / pieces.window_bins;
  pieces.direct_below =
      has_few_bins
          ? below
          : (std::min)({std::size_t{pieces.recounted_items} + 1, (1 << 19) / (windows + 1), below});
  if (!has_few_bins && windows <= 4U << pieces.digit_bits) pieces.buckets_below = below;
}

inline piece_settings choose_pieces(resolver& policy, const fill_size& most, bool is_stable,
                                    bool has_device_length) {
  constexpr std::size_t limit = std::size_t{1} << 31;
  const bool per_core = choose_per_core(policy, "fill");
  const bool can_run = per_core || policy.limits().max_work_group_size >= 16;
  const bool asks_for_digits = policy.is_asked_for("fill.digit_bits") || !can_run;
  const fill_path path =
      policy.choose("fill.path", asks_for_digits ? fill_path::digits : fill_path::fitting);
  piece_settings pieces{.is_stable = is_stable, .has_segments = most.segments > 1};
  if (path == fill_path::digits) return pieces;

  per_core ? fit_cores(policy, pieces, most) : fit_groups(policy, pieces, most, has_device_length);
  if (path == fill_path::fitting) {
    const std::size_t fewest =
        std::min<std::size_t>(policy.choose("fill.fewest_items", 0U), most.items);
    if (pieces.direct_below <= fewest) pieces.direct_below = 0;
    if (pieces.buckets_below <= fewest) pieces.buckets_below = 0;
    return pieces;
  }

  const std::size_t bucket_bins =
      per_core ? 0 : std::size_t{1} << (32 - pieces.split_bits() + pieces.digit_bits);
  if (most.items >= limit ||
      (path == fill_path::buckets && (std::max)(most.bins, 1U) > bucket_bins)) {
    throw unsupported_error(
        concat("policy: fill.path=", fill_paths.at(static_cast<std::size_t>(path)), " can't take ",
               most.items, " items in ", most.bins, " bins",
               per_core ? " under fill.strategy=per_core" : ""));
  }
  pieces.direct_below = path == fill_path::direct ? limit : 0;
  pieces.buckets_below = limit;
  return pieces;
}

}  // namespace histocl::detail
