#pragma once

// How the paths of a grouping that work in pieces cut it up.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <histocl/detail/tuning/defaults.hpp>

namespace histocl::detail {

/// One call's cut, in the terms of kernels/parts/pieces.cl. On a CPU there are no buckets or
/// windows, and a cell is a core.
struct piece_layout {
  std::uint32_t bins, buckets = 1, bucket_bins = 1;
  /// Of a bucket.
  std::uint32_t windows = 1, window_bins = 1;
  std::uint32_t cells = 1, least_piece = 1;
};

/// The most that a plan will be given, or what one call is.
struct fill_size {
  std::size_t items;
  /// Of all segments and of one.
  std::uint32_t bins, segment_bins;
  std::size_t segments;
};

struct piece_settings {
  /// The most buckets of segments, and the most words of the table's rows.
  static constexpr std::uint32_t most_buckets = 1 << 13, most_row_words = 1 << 19;
  /// With more, adding up the table's rows costs more than to split the items first.
  static constexpr std::uint32_t few_bins = 514;

  launch_settings launch = {};
  bool is_stable = true, has_segments = false;
  /// The pieces of a bucket pass each other their counts within one launch.
  bool meet = false;
  std::uint32_t digit_bits = 1, window_bins = 1;
  /// Up to so many items, every group counts its whole bucket, which saves a launch.
  std::uint32_t recounted_items = 0, recounted_bucket_items = 0;
  /// Calls of fewer items than these take the path; others go digit by digit.
  std::size_t direct_below = 0, buckets_below = 0;

  std::uint32_t split_bits() const {
    return (std::min)(static_cast<std::uint32_t>(std::bit_width(launch.tile())) - 1, 13U);
  }

  std::uint32_t batch_runs() const {
    return (std::min)({launch.work_group_size, 1U << (20 - split_bits()), 256U});
  }

  std::uint32_t sort_words(const device_limits& limits) const {
    const team_layout teams = team_layout::of(limits, launch.work_group_size);
    const bool has_masks = is_stable && !teams.are_sub_groups;
    return (std::max)({launch.tile(), (std::max)(window_bins, 1U << digit_bits) + 1,
                       has_masks ? teams.count << digit_bits : 0});
  }

  /// As space_t in kernels/parts/window_sort.cl.
  std::uint64_t local_bytes(const device_limits& limits) const {
    const team_layout teams = team_layout::of(limits, launch.work_group_size);
    return 4 * (sort_words(limits) + teams.sum_space() + window_bins) +
           (is_stable ? 2 * teams.count << digit_bits : 0) + std::uint64_t{8} * batch_runs() + 92;
  }

  bool can_group_segments(const fill_size& size) const {
    return has_segments && size.segment_bins <= window_bins &&
           size.bins / most_buckets < window_bins / 2;
  }

  /// No call up to this size needs more.
  std::size_t table_words(const fill_size& most) const {
    if (launch.per_core) return 0;
    const std::size_t buckets = has_segments ? most_buckets + 1 : 1U << digit_bits;
    return 2 * (launch.max_groups + buckets) + row_words(most.items);
  }

  /// One for each group that takes a cell.
  std::size_t marks() const { return meet ? launch.max_groups : 0; }

  /// The keys, or what split() writes.
  std::size_t spare_words(fill_path path, std::size_t items) const {
    if (path == fill_path::direct) return launch.per_core ? items : 0;
    const std::size_t tiles =
        std::max<std::size_t>(std::min<std::size_t>(divide_up(items, launch.work_group_size), 129),
                              (items >> split_bits()) + 1);
    return items + divide_up(tiles * ((1U << digit_bits) + 1), 2);
  }

  bool recounts(fill_path path, std::size_t items) const {
    return items <= (path == fill_path::direct ? recounted_items : recounted_bucket_items);
  }

  piece_layout lay_out(fill_path path, const fill_size& size) const {
    piece_layout layout{size.bins};
    if (launch.per_core) {
      const std::size_t work = size.items + size.bins / 4;
      layout.cells = work <= recounted_items ? 1 : launch.groups_for(work);
      return layout;
    }
    const bool has_table = !recounts(path, size.items);
    const std::uint32_t bins = (std::max)(size.bins, 1U);
    layout.bucket_bins = bins;
    layout.least_piece = launch.tile();
    if (path == fill_path::buckets) {
      // Few items make fewer buckets, while those stay within a window.
      const std::uint32_t wanted =
          std::bit_floor(quotient_up(size.items + 1, 2 * std::uint64_t{launch.work_group_size}));
      layout.bucket_bins =
          (std::max)({std::bit_ceil(bins) >> digit_bits,
                      (std::min)(std::bit_ceil(bins) / (std::max)(wanted, 16U), window_bins), 1U});
    } else if (has_table && can_group_segments(size)) {
      // About half a tile of items to a bucket.
      const std::size_t segments =
          std::max<std::uint64_t>(size.segments * launch.tile() / 2 / size.items,
                                  divide_up(bins / size.segment_bins + 1, most_buckets));
      layout.bucket_bins = size.segment_bins * static_cast<std::uint32_t>(std::clamp<std::size_t>(
                                                   segments, 1, window_bins / size.segment_bins));
    } else if (size.items > launch.tile()) {
      layout.least_piece = (std::min)(launch.tile(), 3 * launch.work_group_size);
    }
    layout.buckets = quotient_up(bins, layout.bucket_bins);
    layout.window_bins = (std::min)(layout.bucket_bins, window_bins);
    if (path == fill_path::direct && !has_table) {
      // Narrow windows sort in one pass, if there are groups enough for them. One tile is quicker
      // still by atomics, in wider ones.
      const std::uint32_t windows =
          (std::max)(launch.compute_units / quotient_up(size.items + 1, launch.tile()), 1U);
      const std::uint32_t least = (size.items > launch.tile() ? 1U : 2U) << digit_bits;
      layout.window_bins = (std::min)(layout.window_bins,
                                      (std::max)(std::bit_ceil(quotient_up(bins, windows)), least));
    }
    layout.windows = quotient_up(layout.bucket_bins, layout.window_bins);

    const std::size_t room = has_table
                                 ? row_words(size.items) / layout.windows / (layout.window_bins + 1)
                             : path == fill_path::direct ? launch.compute_units / layout.windows
                                                         : launch.max_groups;
    // Groups that meet should all run at once.
    const std::size_t most = launch.max_groups / (meet && has_table ? layout.windows : 1);
    layout.cells = static_cast<std::uint32_t>(std::max<std::size_t>(
        std::min<std::uint64_t>({divide_up(size.items, layout.least_piece), room, most}), 1));
    return layout;
  }

 private:
  static std::uint32_t quotient_up(std::uint64_t value, std::uint64_t divisor) {
    return static_cast<std::uint32_t>(divide_up(value, divisor));
  }

  static std::size_t row_words(std::size_t items) {
    return std::min<std::size_t>(4 * items, most_row_words);
  }
};

}  // namespace histocl::detail
