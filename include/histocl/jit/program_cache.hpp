#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <histocl/detail/ieee.hpp>
#include <histocl/jit/capabilities.hpp>
#include <histocl/jit/opencl.hpp>

namespace histocl::detail {

/// Built programs for one context and device, by source. Threads that want the same program share
/// one build; different programs build side by side.
class program_cache {
 public:
  program_cache(compute::context context, compute::device device,
                std::function<void(std::string_view)> on_build)
      : context_(std::move(context)), device_(std::move(device)), on_build_(std::move(on_build)) {}

  compute::program get(const std::string& source) {
    entry& found = entry_for(source);
    const std::scoped_lock lock(found.building);
    if (found.program.get() == nullptr) found.program = build(source);
    return found.program;
  }

  std::size_t builds() const { return builds_; }

 private:
  struct entry {
    std::mutex building;
    compute::program program;
  };

  entry& entry_for(const std::string& source) {
    const std::scoped_lock lock(entries_mutex_);
    return entries_[source];
  }

  compute::program build(const std::string& source) {
    // Some compilers print their warnings, and the library prints nothing.
    constexpr const char* options = "-cl-std=CL1.2 -w";
    if (on_build_) on_build_(source);

    // The compiler may run on this thread.
    const ieee_defaults exactly;
    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    compute::program program(clCreateProgramWithSource(context_, 1, &text, nullptr, &code), false);
    check(code, "clCreateProgramWithSource");

    code = clBuildProgram(program, 1, &device_.get(), options, nullptr, nullptr);
    if (code == CL_BUILD_PROGRAM_FAILURE) {
      throw build_error(device_text(device_.get(), CL_DEVICE_NAME), options,
                        query_text("clGetProgramBuildInfo", clGetProgramBuildInfo, program.get(),
                                   device_.get(), CL_PROGRAM_BUILD_LOG),
                        source);
    }
    check(code, "clBuildProgram");
    ++builds_;
    return program;
  }

  compute::context context_;
  compute::device device_;
  std::function<void(std::string_view)> on_build_;
  std::mutex entries_mutex_;
  std::unordered_map<std::string, entry> entries_;
  std::atomic<std::size_t> builds_ = 0;
};

}  // namespace histocl::detail
