#pragma once

#include <cstddef>
#include <cstdint>

#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// The first kernel of a call whose segments lie at offsets. Later ones write nothing if it finds
/// fault with those.
class offsets_check {
 public:
  explicit offsets_check(const planning& plan)
      : is_needed_(plan.data.offsets.has_value()),
        verdicts_(plan.scratch.reserve(scalar_type::uint32, is_needed_ ? groups : 0)) {}

  /// One that also has the parameters of parts/offsets_check.cl.
  program_builder start_program(const planning& plan) const {
    program_builder builder = plan.start_program();
    builder.set("HAS_VERDICTS", is_needed_);
    builder.set("VERDICTS", groups);
    return builder;
  }

  void take_kernel(const program& built) {
    if (is_needed_) check_ = built.make_kernel("check_offsets");
  }

  /// Returns whether the status remains to be reset.
  bool enqueue(const running_call& call, bool resets_status) {
    if (!is_needed_) return resets_status;
    call.launch(check_, groups, std::uint32_t{!resets_status}, verdicts(call));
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
