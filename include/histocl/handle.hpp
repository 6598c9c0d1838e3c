#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include <histocl/jit/opencl.hpp>

namespace histocl {

namespace detail {

/// As the classes of Boost.Compute and of the Khronos C++ bindings are, and smart pointers.
template <class Owner, class Handle>
concept owner_of = requires(const Owner& owner) {
  { owner.get() } -> std::convertible_to<Handle>;
};

/// A parameter that takes an OpenCL object in whichever form the caller has it. It holds no
/// reference.
template <class Handle>
class borrowed_handle {
 public:
  borrowed_handle(Handle raw = nullptr) : raw_(raw) {}

  template <owner_of<Handle> Owner>
  requires(!std::convertible_to<const Owner&, Handle>) borrowed_handle(const Owner& owner)
      : raw_(owner.get()) {}

  template <std::convertible_to<Handle> Wrapper>
  requires(std::is_class_v<std::remove_reference_t<Wrapper>> &&
           !std::same_as<std::remove_cvref_t<Wrapper>, borrowed_handle>)
      borrowed_handle(Wrapper&& wrapper)
      : raw_(std::forward<Wrapper>(wrapper)) {}

  operator Handle() const { return raw_; }

 private:
  Handle raw_;
};

/// A `compute::command_queue` that can also be made from a `cl::CommandQueue`.
class kept_queue : public compute::command_queue {
 public:
  using compute::command_queue::command_queue;
  kept_queue() = default;
  kept_queue(compute::command_queue queue) : command_queue(std::move(queue)) {}

  template <owner_of<cl_command_queue> Owner>
  requires(!std::convertible_to<const Owner&, compute::command_queue>)
      kept_queue(const Owner& owner)
      : command_queue(retained(owner.get())) {}
};

}  // namespace detail

// Each of these is made from a raw handle, from Boost.Compute's class for it, or from that of the
// Khronos C++ bindings.
using context_handle = detail::borrowed_handle<cl_context>;
using device_handle = detail::borrowed_handle<cl_device_id>;
using queue_handle = detail::borrowed_handle<cl_command_queue>;
using memory_handle = detail::borrowed_handle<cl_mem>;
using kernel_handle = detail::borrowed_handle<cl_kernel>;
using event_handle = detail::borrowed_handle<cl_event>;

}  // namespace histocl
