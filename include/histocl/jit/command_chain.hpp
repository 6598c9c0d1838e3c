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
  /// Continues on `queue`, once `after` has completed as well.
  void resume(cl_command_queue queue, const wait_list& after) {
    waits_ = state_of(after);
    if (queue != queue_.get()) {
      if (last_.get() != nullptr) {
        // A command that another queue waits for must have been issued.
        check(clFlush(queue_), "clFlush");
      }
      in_order_ = (queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) &
                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
      queue_ = compute::command_queue(queue);
      last_is_on_queue_ = false;
    }
  }

  template <class... Arguments>
  void launch(kernel& target, std::size_t groups, const Arguments&... arguments) {
    set_arguments(target.get(), 0, arguments...);
    if (last_.get() != nullptr && !(in_order_ && last_is_on_queue_)) waits_.insert(last_);

    const std::size_t local = target.work_group_size();
    const std::size_t global = groups * local;
    compute::event launched;
    check(clEnqueueNDRangeKernel(queue_, target.get(), 1, nullptr, &global, &local, waits_.size(),
                                 waits_.get_event_ptr(), &launched.get()),
          "clEnqueueNDRangeKernel");
    last_ = std::move(launched);
    last_is_on_queue_ = true;
    waits_.clear();
  }

  const compute::event& last() const { return last_; }

 private:
  compute::command_queue queue_;
  compute::wait_list waits_;
  compute::event last_;
  bool in_order_ = true;
  bool last_is_on_queue_ = false;
};

}  // namespace histocl::detail
