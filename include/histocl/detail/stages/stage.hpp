#pragma once

#include <algorithm>
#include <cstdint>

#include <histocl/detail/jit/command_chain.hpp>
#include <histocl/detail/stages/binner.hpp>
#include <histocl/detail/stages/loads.hpp>
#include <histocl/detail/stages/scratch.hpp>
#include <histocl/detail/tuning/resolver.hpp>

namespace histocl::detail {

constexpr scalar_type unsigned_type(std::size_t bytes) {
  using enum scalar_type;
  return bytes <= 1 ? uint8 : bytes == 2 ? uint16 : bytes == 4 ? uint32 : uint64;
}

/// What a stage has while its plan is made.
struct planning {
  const runtime& owner;
  resolver& policy;
  scratch_layout& scratch;
  const dataset_state& data;
  /// The arguments of the data and the axes.
  bindings bound;
  std::size_t max_items;
  std::size_t max_segments = 1;
  const binner* axes = nullptr;

  /// For a step that reads something else.
  planning over(const dataset_state& other, std::size_t items) const {
    return {owner, policy, scratch, other, bind_items(other), items};
  }

  /// One that has the items, and any axes.
  program_builder start_program() const {
    program_builder builder(policy.limits(), bound);
    add_items(builder, data);
    if (axes != nullptr) axes->add_source(builder, data);
    return builder;
  }
};

/// What a stage has during one enqueue.
struct running_call {
  command_chain& chain;
  const region& scratch;
  const view& status;
  const dataset_state& data;
  bindings bound;

  running_call over(const dataset_state& other) const {
    return {chain, scratch, status, other, bind_items(other)};
  }

  /// For a step over the plan's own arrays, which must not reset what earlier steps have reported.
  running_call quietly_over(const dataset_state& other) const {
    static const view no_status;
    return {chain, scratch, no_status, other, bind_items(other)};
  }

  /// Launches a kernel that starts with BOUND_PARAMETERS.
  template <class... Arguments>
  void launch(kernel& target, std::size_t groups, const Arguments&... arguments) const {
    chain.launch(target, groups, status, bound, arguments...);
  }

  /// Zeroes `values`, and the status too if asked, with the kernel from parts/clear.cl.
  void clear(kernel& clearing, const view& values, bool with_status = true) const {
    if (values.empty() && (status.empty() || !with_status)) return;
    const view words = reinterpret(values, scalar_type::uint32);
    chain.launch(clearing, groups_to_write(clearing, words.size()), with_status ? status : view(),
                 words, std::uint64_t{words.size()}, writing_share(clearing));
  }

  /// For a kernel that does little more than write `size` elements.
  static std::uint64_t groups_to_write(const kernel& writing, std::size_t size) {
    return std::max<std::uint64_t>(divide_up(size, writing_share(writing)), 1);
  }

 private:
  static std::uint64_t writing_share(const kernel& writing) {
    return std::max<std::uint64_t>(8 * writing.work_group_size(), 4096);
  }
};

/// For parts/counts.cl.
inline void add_counts(program_builder& builder, scalar_type type, bool has_ledger = false) {
  builder.set("count_t", opencl_name(type));
  builder.set("HAS_LEDGER", has_ledger);
}

}  // namespace histocl::detail
