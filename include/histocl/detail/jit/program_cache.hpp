#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <histocl/detail/ieee.hpp>
#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/jit/opencl.hpp>

namespace histocl::detail {

/// Built programs for one context and device, by source. Threads that want the same program share
/// one build; different programs build side by side.
class program_cache {
 public:
  using listener = std::function<void(std::string_view)>;

  program_cache(compute::context context, compute::device device, listener on_build,
                listener on_warning)
      : context_(std::move(context)),
        device_(std::move(device)),
        on_build_(std::move(on_build)),
        on_warning_(std::move(on_warning)) {}

  bool reports_warnings() const { return on_warning_ != nullptr; }

  compute::program get(const std::string& source, bool warns = false) {
    entry& found = entry_for(source);
    const std::scoped_lock lock(found.building);
    if (found.program.get() == nullptr) found.program = build(source, warns);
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

  compute::program build(std::string source, bool warns) {
    if (on_build_) on_build_(source);
    // Some compilers print their warnings, and the library prints nothing. NVIDIA's would keep -w
    // for every later program of the process, the application's too.
    const bool takes_option = !warns && !has_nvidia_driver(device_.get());
    const char* const options = takes_option ? "-cl-std=CL1.2 -w" : "-cl-std=CL1.2";
    if (!warns && !takes_option)
      source.insert(0, "#pragma clang diagnostic ignored \"-Weverything\"\n");

    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    compute::program program(clCreateProgramWithSource(context_, 1, &text, nullptr, &code), false);
    check(code, "clCreateProgramWithSource");
    {
      // The compiler may run on this thread.
      const ieee_defaults exactly;
      code = clBuildProgram(program, 1, &device_.get(), options, nullptr, nullptr);
    }
    if (code == CL_BUILD_PROGRAM_FAILURE) {
      throw build_error(device_text(device_.get(), CL_DEVICE_NAME), options, log_of(program),
                        source);
    }
    check(code, "clBuildProgram");
    if (warns) report_warnings(log_of(program));
    ++builds_;
    return program;
  }

  std::string log_of(cl_program program) const {
    return query_text("clGetProgramBuildInfo", clGetProgramBuildInfo, program, device_.get(),
                      CL_PROGRAM_BUILD_LOG);
  }

  /// Each without its place, which is in generated text. PoCL puts that after the word, and other
  /// drivers before it.
  void report_warnings(std::string_view log) const {
    constexpr std::string_view word = "warning: ";
    for (std::size_t at = 0; (at = log.find(word, at)) != std::string_view::npos; ++at) {
      std::string_view text = log.substr(at + word.size());
      text = text.substr(0, text.find('\n'));
      const bool starts_line = at == 0 || log[at - 1] == '\n';
      const std::size_t place_end = starts_line ? text.find(": ") : std::string_view::npos;
      on_warning_(trim(place_end == std::string_view::npos ? text : text.substr(place_end + 2)));
    }
  }

  compute::context context_;
  compute::device device_;
  listener on_build_, on_warning_;
  std::mutex entries_mutex_;
  std::unordered_map<std::string, entry> entries_;
  std::atomic<std::size_t> builds_ = 0;
};

}  // namespace histocl::detail
