#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include <histocl/detail/stages/digits.hpp>
#include <histocl/detail/stages/pieces.hpp>

namespace histocl::detail {

/// Groups items by slot. Each call takes the path that suits its number of items, so a plan has
/// those that any size up to its capacity needs. They share the scratch.
class fill_stage {
 public:
  fill_stage(const planning& plan, const fill_size& most, const fill_shape& shape) {
    std::size_t record_bytes = 0;
    for (const records& each : plan.data.records)
      record_bytes = (std::max)(record_bytes, each.bytes_each());
    const fill_settings digits =
        choose_fill(plan.policy, most.bins,
                    most.items > (std::numeric_limits<std::uint32_t>::max)(), record_bytes);
    pieces_ = choose_pieces(plan.policy, most, shape.is_stable, plan.data.items.length.has_value());
    const auto add = [&](std::optional<piece_stage>& stage, fill_path path, std::size_t below) {
      fill_size size = most;
      size.items = (std::min)(most.items, below - 1);
      const std::size_t used = plan.scratch.used();
      stage.emplace(plan, path, pieces_, size, shape);
      plan.scratch.go_back_to(used);
    };
    if (pieces_.direct_below > 0) add(direct_, fill_path::direct, pieces_.direct_below);
    if (most.items < pieces_.direct_below) return;
    if (pieces_.buckets_below > pieces_.direct_below)
      add(buckets_, fill_path::buckets, pieces_.buckets_below);
    if (most.items >= pieces_.buckets_below) digits_.emplace(plan, digits, most.bins, shape);
  }

  void enqueue(const running_call& call, const fill_request& output) {
    const std::size_t items = call.data.items.size;
    if (items < pieces_.direct_below) return direct_->enqueue(call, output);
    if (items < pieces_.buckets_below) return buckets_->enqueue(call, output);
    digits_->enqueue(call, output);
  }

 private:
  piece_settings pieces_;
  std::optional<piece_stage> direct_, buckets_;
  std::optional<digit_stage> digits_;
};

}  // namespace histocl::detail
