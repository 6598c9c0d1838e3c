#pragma once

#include <cstddef>
#include <memory>

#include <histocl/library/container.hpp>

namespace histocl {

namespace detail {
class container_stage;
}

/// The steps that stand before and between the user's count and fill kernels. None of them blocks,
/// builds or allocates. One thread uses a plan at a time.
class container_plan : public detail::plan_base {
 public:
  container_plan(const runtime& owner, const container_options& options);

  std::size_t work_size() const;
  container make_output() const;

  /// Resets the counts and the status.
  call_event zero(queue_handle queue, const container& target, const wait_list& after = {});

  /// Turns the counts into offsets: before the fill or, under `is_bulk`, after it.
  call_event finalize(queue_handle queue, const container& target, const wait_list& after = {});

 private:
  std::shared_ptr<detail::container_stage> steps_;
};

inline container_plan plan_container(const runtime& owner, const container_options& options) {
  return {owner, options};
}

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/library/container_plan.ipp>
#endif
