#pragma once

#include <boost/version.hpp>

#if BOOST_VERSION / 100 == 1086
#error "Boost.Compute does not compile in Boost 1.86; use 1.74 to 1.85, or 1.87 and later."
#endif

#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/compute/core.hpp>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl {

namespace compute = boost::compute;

namespace detail {

// The library calls OpenCL directly, so that every failure is a histocl::error that names the
// call. Boost.Compute's classes own the handles.
inline void check(cl_int code, std::string_view call) {
  if (code != CL_SUCCESS) {
    throw opencl_error(
        concat(call, " failed: ", compute::opencl_error::to_string(code), " (", code, ")"), code);
  }
}

/// Reads one fixed-size property through a clGet...Info function.
template <class Value, class Getter, class... Keys>
Value query(std::string_view call, Getter getter, Keys... keys) {
  std::array<Value, 1> value{};
  check(getter(keys..., sizeof value, value.data(), nullptr), call);
  return value[0];
}

template <class Getter, class... Keys>
std::string query_text(std::string_view call, Getter getter, Keys... keys) {
  std::size_t bytes = 0;
  check(getter(keys..., 0, nullptr, &bytes), call);
  std::string text(bytes, '\0');
  check(getter(keys..., bytes, text.data(), nullptr), call);
  return text.substr(0, text.find('\0'));
}

template <class Value>
Value queue_info(cl_command_queue queue, cl_command_queue_info key) {
  if (queue == nullptr) throw argument_error("queue is null");
  return query<Value>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, key);
}

// Boost.Compute's constructors ignore a retain that fails, and later release what they never had.
inline compute::context retained(cl_context context) {
  const cl_int code = clRetainContext(context);
  if (code == CL_INVALID_CONTEXT) {
    throw argument_error(
        "the context has been released; keep a reference to it until the runtime is made, as "
        "some drivers don't count a queue's");
  }
  check(code, "clRetainContext");
  return compute::context(context, false);
}

inline compute::command_queue retained(cl_command_queue queue) {
  if (queue == nullptr) throw argument_error("queue is null");
  check(clRetainCommandQueue(queue), "clRetainCommandQueue");
  return compute::command_queue(queue, false);
}

inline compute::buffer retained(cl_mem memory) {
  check(clRetainMemObject(memory), "clRetainMemObject");
  return compute::buffer(memory, false);
}

inline compute::event retained(cl_event event) {
  check(clRetainEvent(event), "clRetainEvent");
  return compute::event(event, false);
}

/// One of Boost.Compute's objects, as the library hands it out. Those convert to a raw handle,
/// which a class of the Khronos C++ bindings would take for its own and release a second time.
/// This gives such a class a reference of its own instead.
template <class Owner, class Handle>
class shared_handle : public Owner {
 public:
  shared_handle() = default;
  explicit shared_handle(Owner owner) : Owner(std::move(owner)) {}

  shared_handle& operator=(Owner owner) {
    Owner::operator=(std::move(owner));
    return *this;
  }

  template <class Khronos>
  requires std::is_same_v<typename Khronos::cl_type, Handle>
  operator Khronos() const { return Khronos(this->get(), true); }
};

}  // namespace detail
}  // namespace histocl
