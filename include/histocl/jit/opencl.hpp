#pragma once

#include <boost/version.hpp>

#if BOOST_VERSION / 100 == 1086
#error "Boost.Compute does not compile in Boost 1.86; use 1.74 to 1.85, or 1.87 and later."
#endif

#include <string_view>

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

inline void wait_for(cl_event event) { check(clWaitForEvents(1, &event), "clWaitForEvents"); }

}  // namespace detail
}  // namespace histocl
