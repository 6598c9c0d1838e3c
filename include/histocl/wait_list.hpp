#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include <histocl/jit/opencl.hpp>

namespace histocl {

/// Events that a call waits for, raw or Boost.Compute's. It keeps them alive and skips null ones.
class wait_list {
 public:
  wait_list() = default;
  wait_list(cl_event event) : wait_list(std::span(&event, 1)) {}
  wait_list(const compute::event& event) : wait_list(event.get()) {}
  wait_list(std::initializer_list<cl_event> events) : wait_list(std::span(events)) {}
  wait_list(const std::vector<cl_event>& events) : wait_list(std::span(events)) {}
  wait_list(const compute::wait_list& events)
      : wait_list(std::span(events.get_event_ptr(), events.size())) {}

  wait_list(std::span<const cl_event> events) {
    for (cl_event event : events) {
      if (event != nullptr) state_.insert(compute::event(event));
    }
  }

 private:
  friend struct detail::access;
  compute::wait_list state_;
};

}  // namespace histocl
