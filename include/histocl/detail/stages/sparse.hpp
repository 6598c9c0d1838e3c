#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include <histocl/detail/stages/scan.hpp>
#include <histocl/detail/stages/sort.hpp>
#include <histocl/detail/stages/sparse_buckets.hpp>

namespace histocl::detail {

/// The outputs of one call. `bins` is empty unless the stage writes them.
struct sparse_request {
  const view &keys, &counts, &offsets, &bins;
};

/// Finds up to `room` distinct keys, in order within each segment, and counts them.
class sparse_stage {
 public:
  sparse_stage(const planning& plan, std::uint32_t room, bool writes_bins)
      : room(room),
        writes_bins(writes_bins),
        key_type(sparse_key_type(plan)),
        table_bits_(static_cast<std::uint32_t>(std::bit_width(2 * room - 1))),
        settings_(choose_sparse(plan.policy, workload_of(plan.data), plan.max_items, room,
                                plan.data.has_segments())),
        check_(plan),
        words_(plan.scratch.reserve(scalar_type::uint32, table_words(plan.max_segments))),
        finds_(plan.scratch.reserve(scalar_type::uint32, std::size_t{2} * room)),
        keys_(plan.scratch.reserve(order_type(key_type), room)),
        slots_(plan.scratch.reserve(scalar_type::uint32, room)),
        sort_(plan.over(state_of(unsorted({}, 1)), room), false) {
    if (plan.data.has_segments()) {
      scan_.emplace(plan.over(state_of(dataset(offsets_in({}, 0))), plan.max_segments + 1),
                    exclusive_sum(scalar_type::uint32));
    }
    if (settings_.buckets == 1) {
      build(plan);
    } else {
      buckets_.emplace(plan, settings_, writes_bins);
      build(plan.over(state_of(buckets_->keys({}, plan.max_items)), plan.max_items));
    }
  }

  void enqueue(const running_call& call, const sparse_request& output) {
    const std::size_t items = call.data.items.size;
    call.clear(clear_, words_.in(call.scratch, table_words(call.data.segments())),
               check_.enqueue(call, true));
    if (!buckets_) return find_keys(call, settings_.launch.groups_for(items), output);
    buckets_->enqueue(call, output.bins);
    // A group takes half a bucket, so that it can cache most of its keys.
    const std::size_t groups =
        std::max<std::size_t>((std::min)(std::size_t{2} * settings_.buckets, items / 4096),
                              settings_.launch.groups_for(items));
    find_keys(call.over(state_of(buckets_->keys(call.scratch, items))), groups,
              {output.keys, output.counts, output.offsets, buckets_->labels(call)});
    if (writes_bins) buckets_->fetch_labels(call, output.bins);
  }

  const std::uint32_t room;
  const bool writes_bins;
  const scalar_type key_type;

 private:
  void build(const planning& plan) {
    const std::uint64_t entry_bytes = size_of(keys_.type) + 12;
    program_builder builder = check_.start_program(plan);
    add_sparse_key(builder, plan);
    builder.set(
        "CACHED_KEYS",
        std::bit_floor(local_share_bytes(plan.policy.limits(), settings_.launch) / entry_bytes));
    builder.set("WRITES_BINS", writes_bins);
    const program built(plan.owner, std::move(builder), "sparse.cl",
                        settings_.launch.work_group_size);
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count_keys");
    list_ = built.make_kernel("list_keys");
    put_ = built.make_kernel("put_keys");
    label_ = built.make_kernel("label_items");
  }

  void find_keys(const running_call& call, std::size_t item_groups, const sparse_request& output) {
    const std::size_t segments = call.data.segments();
    const view words = words_.in(call.scratch, table_words(segments));
    const view finds = finds_.in(call.scratch, std::size_t{2} * room);
    const view offsets = offsets_in(call.scratch, segments), verdicts = check_.verdicts(call);
    // Reading a key takes as long as many items.
    const std::size_t key_groups = settings_.launch.groups_for(std::size_t{8} * room + segments);

    call.launch(count_, item_groups, verdicts, table_bits_, room, words, finds, output.bins);
    if (scan_) scan_->enqueue(call.quietly_over(state_of(dataset(offsets))), offsets);
    call.launch(list_, key_groups, table_bits_, room, words, finds, offsets,
                keys_.in(call.scratch, room), slots_.in(call.scratch, room));
    // The finds are no longer needed.
    const view sorted_slots = finds.slice(0, room);
    sort_.enqueue(call.quietly_over(state_of(unsorted(call.scratch, segments))), sorted_slots);
    call.launch(put_, key_groups, verdicts, table_bits_, room, words, finds, offsets, sorted_slots,
                output.keys, output.counts, output.offsets);
    if (writes_bins)
      call.launch(label_, item_groups, verdicts, table_bits_, room, words, finds, output.bins);
  }

  /// As TABLE_VALUES in kernels/parts/key_table.cl.
  std::size_t table_words(std::size_t segments) const {
    return (std::size_t{2} << table_bits_) + 1 + segments + 1;
  }

  /// Each segment's number of keys, and later where they start.
  view offsets_in(const region& scratch, std::size_t segments) const {
    return words_.in(scratch, table_words(segments)).slice(table_words(0) - 1, segments + 1);
  }

  dataset unsorted(const region& scratch, std::size_t segments) const {
    return dataset(keys_.in(scratch, room))
        .segmented(offsets_in(scratch, segments))
        .carrying(slots_.in(scratch, room));
  }

  std::uint32_t table_bits_;
  sparse_settings settings_;
  offsets_check check_;
  scratch_block words_, finds_, keys_, slots_;
  sort_stage sort_;
  std::optional<scan_stage> scan_;
  std::optional<sparse_buckets_stage> buckets_;
  kernel clear_, count_, list_, put_, label_;
};

}  // namespace histocl::detail
