#pragma once

// This program defines some of OpenCL's functions itself and passes each call on, so that tests can
// count objects, watch launches, fail a call or report other limits.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include <histocl/jit/opencl.hpp>

namespace spy {

/// References held to buffers, programs, kernels, events, queues and contexts.
inline std::atomic<long> references = 0;

/// Each call that can fail counts this down, and the one that finds it at 1 does fail.
inline std::atomic<long> calls_until_fault = 0;

struct hooks {
  std::function<void(cl_mem_flags, const void* host)> on_buffer = {};
  /// May overwrite the answer about a device, a kernel or a memory object.
  std::function<void(cl_uint key, void* answer)> on_query = {};
  std::function<void(cl_kernel, std::size_t group_size, std::span<const cl_event> after,
                     cl_event done)>
      on_launch = {};
  std::function<void(cl_command_queue)> on_flush = {};
  std::function<void(cl_kernel, cl_uint index, std::size_t bytes)> on_argument = {};
  /// Takes each buffer that is made.
  std::function<void(cl_mem)> on_made_buffer = {};
  /// Before a buffer, program, kernel, event or queue is released.
  std::function<void()> on_release = {};
  /// If it returns an error for a program's source, its build fails with that.
  std::function<cl_int(std::string_view source)> on_build = {};
  /// For each program that is made from source.
  std::function<void()> on_source = {};
  std::function<void()> on_read = {};
  /// If set, a mapping gives this memory, which is not the buffer's.
  void* mapped_copy = nullptr;
  /// A launch in larger groups fails.
  std::size_t largest_launch = SIZE_MAX;
  /// If set, no buffer can be made over host memory.
  bool refuses_host_memory = false;
  /// Stands before the source of every program.
  const char* preamble = "";
  /// Its reference count can't be raised, as if the program had released it.
  cl_context released_context = nullptr;
};

inline hooks active;

/// An `on_query` that gives any device NVIDIA's buffers on the host, in place of its first
/// extension.
inline void add_nvidia_buffers(cl_uint key, void* answer) {
  constexpr std::string_view name = "cl_nv_create_buffer ";
  auto* const text = static_cast<char*>(answer);
  if (key == CL_DEVICE_EXTENSIONS &&
      std::string_view(text).find("cl_nv_") == std::string_view::npos)
    name.copy(text, name.size());
}

/// Sets the hooks for as long as it lives.
struct watching {
  explicit watching(hooks given) { active = std::move(given); }
  watching(const watching&) = delete;
  watching& operator=(const watching&) = delete;
  ~watching() { active = {}; }
};

}  // namespace spy
