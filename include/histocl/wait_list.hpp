#pragma once

#include <initializer_list>
#include <span>

#include <histocl/detail/ranges.hpp>
#include <histocl/handle.hpp>

namespace histocl {

/// A `compute::event` that ends with a call of a plan. It also converts to a `cl::Event`.
using call_event = detail::shared_handle<compute::event, cl_event>;

/// Events that a call waits for: one, a list in braces or any range of them. It keeps them alive
/// and skips null ones.
class wait_list {
 public:
  wait_list() = default;
  wait_list(cl_event event) { add(event); }
  wait_list(const compute::event& event) { add(event); }

  template <detail::owner_of<cl_event> Event>
  wait_list(const Event& event) {
    add(event);
  }

  wait_list(std::initializer_list<event_handle> events) { add_all(events); }
  wait_list(std::span<const cl_event> events) { add_all(events); }
  wait_list(const compute::wait_list& events) { add_all(events); }

  template <class Events>
  requires std::convertible_to<std::iter_reference_t<detail::iterator_of<Events>>, event_handle>
  wait_list(const Events& events) {
    add_all(events);
  }

 private:
  friend struct detail::access;

  void add(event_handle event) {
    if (event != nullptr) state_.insert(detail::retained(event));
  }

  template <class Events>
  void add_all(const Events& events) {
    for (const auto& each : events) add(each);
  }

  compute::wait_list state_;
};

namespace detail {

inline cl_int status_of(cl_event event) {
  return query<cl_int>("clGetEventInfo", clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/// Throws if one has failed, which NVIDIA's driver tells only by the status.
inline void wait_for(const wait_list& events) {
  for (cl_event each : state_of(events)) {
    check(clWaitForEvents(1, &each), "clWaitForEvents");
    if (status_of(each) < 0) check(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents");
  }
}

/// Intel's CPU runtime calls a failed command complete, and tells the truth only to a wait.
inline bool has_failed(cl_event event) {
  const cl_int status = status_of(event);
  return status < 0 || (status == CL_COMPLETE && clWaitForEvents(1, &event) != CL_SUCCESS);
}

/// Readies events for a command on `queue` to wait for, and returns whether any is unfinished.
inline bool ready_to_await(const compute::wait_list& events, cl_command_queue queue) {
  bool is_unfinished = false;
  for (cl_event each : events) {
    // Under PoCL the command would never end, and would hold up its queue.
    if (has_failed(each)) {
      throw opencl_error("an event in the wait list has failed",
                         CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
    if (status_of(each) == CL_COMPLETE) continue;
    is_unfinished = true;
    // A command that another queue waits for must have been issued. Releasing a queue does that.
    auto* const other =
        query<cl_command_queue>("clGetEventInfo", clGetEventInfo, each, CL_EVENT_COMMAND_QUEUE);
    const cl_int code = other == nullptr || other == queue ? CL_SUCCESS : clFlush(other);
    if (code != CL_INVALID_COMMAND_QUEUE) check(code, "clFlush");
  }
  return is_unfinished;
}

}  // namespace detail

}  // namespace histocl
