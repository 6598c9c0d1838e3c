#pragma once

#include <algorithm>
#include <cstdint>

#include <histocl/jit/command_chain.hpp>
#include <histocl/stages/loads.hpp>
#include <histocl/stages/scratch.hpp>
#include <histocl/tuning/resolver.hpp>

namespace histocl::detail {

/// What a stage has while its plan is made.
struct planning {
  const runtime& owner;
  resolver& policy;
  scratch_layout& scratch;
  std::size_t max_items;
  std::size_t max_segments = 1;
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

  /// Zeroes `values`, and the status too if asked, with the kernel from kernels/clear.cl.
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

/// The first kernel of a call whose segments lie at offsets. Later ones write nothing if it finds
/// fault with those.
class offsets_check {
 public:
  /// Gives the program, which has the items, OFFSETS_ARE_GOOD().
  offsets_check(const planning& plan, program_builder& builder, const dataset_state& data)
      : is_needed_(data.offsets.has_value()),
        verdicts_(plan.scratch.reserve(scalar_type::uint32, is_needed_ ? groups : 0)) {
    add_verdicts(builder);
    if (is_needed_) builder.include("input/check_offsets.cl");
  }

  /// The same for another program of the call.
  void add_verdicts(program_builder& builder) const {
    builder.define("HAS_VERDICTS", is_needed_);
    builder.define("VERDICTS", groups);
    builder.include("input/verdicts.cl");
  }

  void take_kernel(const program& built) {
    if (is_needed_) check_ = built.make_kernel("check_offsets");
  }

  /// Returns whether the status remains to be reset.
  bool enqueue(const running_call& call, const bindings& bound, bool resets_status) {
    if (!is_needed_) return resets_status;
    call.launch(check_, groups, bound, std::uint32_t{!resets_status}, verdicts(call));
    return false;
  }

  /// For VERDICT_PARAMETERS.
  view verdicts(const running_call& call) const {
    return is_needed_ ? verdicts_.in(call.scratch, groups) : view();
  }

 private:
  static constexpr std::size_t groups = 32;

  bool is_needed_;
  scratch_block verdicts_;
  kernel check_;
};

/// Gives the program the kernel clear(), and add_count() for counts of `type`.
inline void add_counts(program_builder& builder, scalar_type type) {
  builder.define_type("count_t", opencl_name(type));
  builder.include("clear.cl");
  builder.include("count/add.cl");
}

}  // namespace histocl::detail
