#pragma once

#include <algorithm>
#include <cstddef>

#include <histocl/input/view.hpp>

namespace histocl::detail {

/// Blocks start on cache lines, which also suits every vector load.
inline constexpr std::size_t scratch_alignment = 128;

/// One array in a plan's scratch.
struct scratch_block {
  scalar_type type = scalar_type::uint32;
  std::size_t offset = 0;

  /// The block's first `size` elements. With no scratch, a stand-in of the right shape.
  view in(const region& scratch, std::size_t size) const {
    const std::size_t padding = round_up(scratch.start(), scratch_alignment) - scratch.start();
    return access::make<view>(view_state{scratch.part(padding + offset, size * size_of(type)), type,
                                         size, size_of(type)});
  }
};

/// Adds up the blocks that a plan's stages ask for.
class scratch_layout {
 public:
  scratch_block reserve(scalar_type type, std::size_t size) {
    const scratch_block block{type, used_};
    used_ += round_up(size * size_of(type), scratch_alignment);
    most_ = (std::max)(most_, used_);
    return block;
  }

  std::size_t used() const { return used_; }

  /// Later blocks may lie over those since then, for a stage that never runs in the same call.
  void go_back_to(std::size_t used) { used_ = used; }

  /// With room to align, so that the caller's scratch may start anywhere.
  std::size_t bytes() const { return most_ == 0 ? 0 : most_ + scratch_alignment; }

 private:
  std::size_t used_ = 0, most_ = 0;
};

}  // namespace histocl::detail
