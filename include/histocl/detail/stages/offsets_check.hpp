#pragma once

#include <cstddef>
#include <cstdint>

#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// The first kernel of a call whose segments lie at offsets. Later ones write nothing if it finds
/// fault with those.
class offsets_check {
 public:
  /// For parts/offsets_check.cl.
  offsets_check(const planning& plan, program_builder& builder, const dataset_state& data)
      : is_needed_(data.offsets.has_value()),
        verdicts_(plan.scratch.reserve(scalar_type::uint32, is_needed_ ? groups : 0)) {
    add_verdicts(builder);
  }

  /// The same for another program of the call.
  void add_verdicts(program_builder& builder) const {
    builder.set("HAS_VERDICTS", is_needed_);
    builder.set("VERDICTS", groups);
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

}  // namespace histocl::detail
