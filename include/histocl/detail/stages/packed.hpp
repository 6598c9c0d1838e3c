#pragma once

// The two counts of many bins that use kernels/parts/packed.cl.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <histocl/detail/stages/stage.hpp>
#include <histocl/detail/tuning/count_defaults.hpp>

namespace histocl::detail {

/// The balance of the counts that have wrapped, which is checked after a count that may wrap.
class wrap_check {
 public:
  wrap_check(const planning& plan, const count_settings& settings, program_builder& builder)
      : balance_(plan.scratch.reserve(scalar_type::uint64, 1)) {
    builder.set("COUNTER_BITS", settings.counter_bits);
    builder.set("PACKED_WORDS", settings.packed_words());
  }

  void take_kernels(const program& built) {
    clear_ = built.make_kernel("clear");
    report_ = built.make_kernel("report_wraps");
  }

  template <class Count>
  void around(const running_call& call, bool may_wrap, const Count& count) {
    const view balance = balance_.in(call.scratch, 1);
    if (may_wrap) call.clear(clear_, balance, false);
    count(balance);
    if (may_wrap)
      call.chain.launch(report_, 1, call.status, reinterpret(balance, scalar_type::uint32));
  }

 private:
  scratch_block balance_;
  kernel clear_, report_;
};

/// Sorts as many tiles by bucket as scratch holds, counts them, and goes on to the next.
class partition_stage {
 public:
  partition_stage(const planning& plan, const count_demand& demand, const count_settings& settings,
                  scalar_type count_type)
      : settings_(settings), tile_words_(settings.launch.tile() / 4 + 1) {
    program_builder builder = plan.start_program();
    add_counts(builder, count_type);
    builder.set("ITEMS_PER_WORK_ITEM", settings.launch.items_per_work_item);
    builder.set("BUCKET_BINS", concat(settings.counters, "u"));
    wraps_.emplace(plan, settings, builder);

    const std::size_t buckets = divide_up(demand.counters, settings.counters);
    most_tiles_ =
        (std::min)(divide_up(plan.max_items, settings.launch.tile()),
                   (demand.scratch_bytes - 4 * buckets) / (8 * tile_words_ + 2 * (buckets + 1)));
    if (most_tiles_ == 0 && plan.max_items > 0)
      throw unsupported_error(
          concat("policy: a tile doesn't fit in scratch under ", plan.policy.chosen()));
    keys_ = plan.scratch.reserve(scalar_type::uint64, most_tiles_ * tile_words_);
    starts_ = plan.scratch.reserve(scalar_type::uint16, most_tiles_ * (buckets + 1));
    sizes_ = plan.scratch.reserve(scalar_type::uint32, buckets);

    const program built(plan.owner, std::move(builder), "count_partition.cl",
                        settings.launch.work_group_size);
    wraps_->take_kernels(built);
    clear_ = built.make_kernel("clear");
    split_ = built.make_kernel("split_tiles");
    count_ = built.make_kernel("count_buckets");
  }

  void enqueue(const running_call& call, std::size_t items, const view& counts, bool accumulates) {
    if (!accumulates) call.clear(clear_, counts);
    const auto buckets = static_cast<std::uint32_t>(divide_up(counts.size(), settings_.counters));
    const std::size_t tile = settings_.launch.tile(), all_tiles = divide_up(items, tile);
    wraps_->around(call, accumulates, [&](const view& balance) {
      for (std::size_t first = 0; first < all_tiles; first += most_tiles_) {
        const std::size_t tiles = (std::min)(most_tiles_, all_tiles - first);
        const view keys = keys_.in(call.scratch, tiles * tile_words_);
        const view starts = starts_.in(call.scratch, tiles * (buckets + 1));
        const view sizes = sizes_.in(call.scratch, buckets);
        call.clear(clear_, sizes, false);
        call.launch(split_, tiles, static_cast<std::uint32_t>(first * tile), buckets, keys, starts,
                    sizes);
        call.chain.launch(
            count_, buckets + std::min<std::size_t>(settings_.launch.max_groups, tiles),
            static_cast<std::uint32_t>(tiles), static_cast<std::uint32_t>(counts.size()),
            std::uint32_t{accumulates}, buckets, keys, starts, sizes, counts,
            reinterpret(balance, scalar_type::uint32));
      }
    });
  }

 private:
  count_settings settings_;
  std::size_t tile_words_, most_tiles_ = 0;
  std::optional<wrap_check> wraps_;
  scratch_block keys_, starts_, sizes_;
  kernel clear_, split_, count_;
};

}  // namespace histocl::detail
