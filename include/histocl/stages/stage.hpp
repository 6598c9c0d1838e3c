#pragma once

#include <algorithm>
#include <cstdint>

#include <histocl/jit/command_chain.hpp>
#include <histocl/stages/scratch.hpp>
#include <histocl/tuning/resolver.hpp>

namespace histocl::detail {

/// What a stage has while its plan is made.
struct planning {
  const runtime& owner;
  resolver& policy;
  scratch_layout& scratch;
  std::size_t max_items;
};

/// What a stage has during one enqueue.
struct running_call {
  command_chain& chain;
  const region& scratch;
  const view& status;

  /// Launches a kernel that starts with BOUND_PARAMETERS.
  template <class... Arguments>
  void launch(kernel& target, std::size_t groups, const bindings& bound,
              const Arguments&... arguments) const {
    chain.launch(target, groups, status, bound, arguments...);
  }

  /// Zeroes `counts` and the status with the kernel from kernels/clear.cl.
  void clear(kernel& clearing, const view& counts) const {
    if (counts.empty() && status.empty()) return;
    const view words = reinterpret(counts, scalar_type::uint32);
    const std::uint64_t share = std::max<std::uint64_t>(8 * clearing.work_group_size(), 4096);
    chain.launch(clearing, std::max<std::uint64_t>(divide_up(words.size(), share), 1), status,
                 words, std::uint64_t{words.size()}, share);
  }
};

}  // namespace histocl::detail
