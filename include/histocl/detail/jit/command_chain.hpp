#pragma once

#include <array>
#include <cstddef>
#include <list>
#include <utility>

#include <histocl/detail/jit/kernel.hpp>
#include <histocl/detail/jit/profiler.hpp>
#include <histocl/wait_list.hpp>

namespace histocl::detail {

/// Kernels that run one after another, on in-order and out-of-order queues alike. The chain runs
/// on from one call to the next, which is what keeps a plan's scratch safe.
///
/// A call is at risk while an event before it could still fail. Each of its launches then waits for
/// all that the call does, or Intel's CPU runtime would skip the first and run the others. Their
/// events are kept, as PoCL 3.1 aborts when a command fails whose event nobody holds.
class command_chain {
 public:
  bool is_on(cl_command_queue queue) const { return queue != nullptr && queue == queue_.get(); }

  bool has_ended() const { return last_.get() == nullptr || status_of(last_) == CL_COMPLETE; }

  /// Continues on `queue`, once `after` has completed as well.
  void resume(cl_command_queue queue, const wait_list& after) {
    profiler.start_call(queue);
    held_ = nullptr;
    waits_ = state_of(after);
    while (!at_risk_.empty() && status_of(at_risk_.front()) <= CL_COMPLETE) at_risk_.pop_front();
    is_at_risk_ = ready_to_await(waits_, queue) || !at_risk_.empty();
    if (!is_on(queue)) move_to(queue);
    if (last_.get() != nullptr) follow_last_call();
    call_waits_ = is_at_risk_ ? waits_ : compute::wait_list();
  }

  /// An event costs a third as much as a launch, and in order only the last needs one. So each
  /// launch is held until the next, or `end()`, shows which it is.
  template <class... Arguments>
  void launch(kernel& target, std::size_t groups, const Arguments&... arguments) {
    make_way();
    target.set(arguments...);
    held_ = &target;
    held_groups_ = groups;
  }

  /// Copies a rectangle of an image object to the start of `target`.
  void copy_image(cl_mem image, const std::array<std::size_t, 3>& origin,
                  const std::array<std::size_t, 3>& size, const region& target) {
    make_way();
    compute::event copied;
    check(clEnqueueCopyImageToBuffer(queue_, image, target.buffer.get(), origin.data(), size.data(),
                                     target.offset, waits_.size(), waits_.get_event_ptr(),
                                     &copied.get()),
          "clEnqueueCopyImageToBuffer");
    note_issued(nullptr, std::move(copied));
    wait_for_last();
  }

  /// Ends a call, and returns its event.
  call_event end() {
    if (held_ != nullptr) issue_held(!is_read_next || needs_events());
    return call_event(last_);
  }

  /// Has all later commands on the queue wait for a call that was cut short.
  void fence() const {
    check(clEnqueueBarrierWithWaitList(queue_, 0, nullptr, nullptr),
          "clEnqueueBarrierWithWaitList");
  }

  call_profiler profiler;
  /// A blocking read follows each call, which then has no event if the read can do without.
  bool is_read_next = false;

 private:
  void move_to(cl_command_queue queue) {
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
    queue_ = retained(queue);
    last_is_on_queue_ = false;
  }

  /// If that call has failed, those before it may still be using the scratch.
  void follow_last_call() {
    if (is_at_risk_ && at_risk_.empty()) at_risk_.push_back(last_);
    const bool follows_by_itself = in_order_ && last_is_on_queue_;
    if (follows_by_itself && !is_at_risk_) return;
    if (has_failed(last_)) {
      for (const compute::event& each : at_risk_) {
        if (status_of(each) > CL_COMPLETE) waits_.insert(each);
      }
    } else if (!follows_by_itself) {
      waits_.insert(last_);
    }
  }

  /// Of a launch that another command follows on the same queue.
  bool needs_events() const { return !in_order_ || is_at_risk_ || profiler.is_on; }

  /// Issues any launch that is held, as another command follows.
  void make_way() {
    if (held_ == nullptr) return;
    issue_held(needs_events());
    wait_for_last();
  }

  void wait_for_last() {
    waits_ = call_waits_;
    if (!in_order_) waits_.insert(last_);
  }

  void issue_held(bool needs_event) {
    const kernel& target = *std::exchange(held_, nullptr);
    const std::size_t local = target.work_group_size();
    const std::size_t global = held_groups_ * local;
    compute::event launched;
    target.check_launch(clEnqueueNDRangeKernel(queue_, target.get(), 1, nullptr, &global, &local,
                                               waits_.size(), waits_.get_event_ptr(),
                                               needs_event ? &launched.get() : nullptr));
    note_issued(target.get(), std::move(launched));
  }

  void note_issued(cl_kernel launched, compute::event done) {
    last_ = std::move(done);
    if (is_at_risk_) at_risk_.push_back(last_);
    profiler.add(launched, last_);
    is_last_known_ = last_.get() != nullptr;
    last_is_on_queue_ = true;
    waits_.clear();
  }

  compute::command_queue queue_;
  compute::wait_list waits_, call_waits_;
  compute::event last_;
  std::list<compute::event> at_risk_;
  const kernel* held_ = nullptr;
  std::size_t held_groups_ = 0;
  bool in_order_ = true, is_last_known_ = true, last_is_on_queue_ = false, is_at_risk_ = false;
};

}  // namespace histocl::detail
