#pragma once

#include <cstddef>
#include <utility>

#include <histocl/jit/kernel.hpp>
#include <histocl/wait_list.hpp>

namespace histocl::detail {

/// Kernels that run one after another, on in-order and out-of-order queues alike. The chain runs
/// on from one call to the next, which is what keeps a plan's scratch safe.
class command_chain {
 public:
  bool is_on(cl_command_queue queue) const { return queue != nullptr && queue == queue_.get(); }

  /// Continues on `queue`, once `after` has completed as well.
  void resume(cl_command_queue queue, const wait_list& after) {
    held_ = nullptr;
    waits_ = state_of(after);
    if (queue == queue_.get()) return;
    if (!is_last_known_) {
      // The call before was cut short.
      compute::event marker;
      check(clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &marker.get()),
            "clEnqueueMarkerWithWaitList");
      last_ = std::move(marker);
      is_last_known_ = true;
    }
    // A command that another queue waits for must have been issued.
    if (last_.get() != nullptr) check(clFlush(queue_), "clFlush");
    in_order_ = (queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) &
                 CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    queue_ = compute::command_queue(queue);
    last_is_on_queue_ = false;
  }

  /// An event costs a third as much as a launch, and in order only the last needs one. So each
  /// launch is held until the next, or `end()`, shows which it is.
  template <class... Arguments>
  void launch(kernel& target, std::size_t groups, const Arguments&... arguments) {
    issue_held(!in_order_);
    target.set(arguments...);
    held_ = &target;
    held_groups_ = groups;
  }

  /// Ends a call, and returns its event.
  const compute::event& end() {
    issue_held(true);
    return last_;
  }

 private:
  void issue_held(bool needs_event) {
    if (held_ == nullptr) return;
    const kernel& target = *std::exchange(held_, nullptr);
    if (last_.get() != nullptr && !(in_order_ && last_is_on_queue_)) waits_.insert(last_);

    const std::size_t local = target.work_group_size();
    const std::size_t global = held_groups_ * local;
    compute::event launched;
    check(clEnqueueNDRangeKernel(queue_, target.get(), 1, nullptr, &global, &local, waits_.size(),
                                 waits_.get_event_ptr(), needs_event ? &launched.get() : nullptr),
          "clEnqueueNDRangeKernel");
    last_ = std::move(launched);
    is_last_known_ = needs_event;
    last_is_on_queue_ = true;
    waits_.clear();
  }

  compute::command_queue queue_;
  compute::wait_list waits_;
  compute::event last_;
  const kernel* held_ = nullptr;
  std::size_t held_groups_ = 0;
  bool in_order_ = true, is_last_known_ = true, last_is_on_queue_ = false;
};

}  // namespace histocl::detail
