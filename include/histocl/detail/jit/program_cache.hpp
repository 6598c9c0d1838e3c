#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <histocl/detail/ieee.hpp>
#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/detail/jit/program_folder.hpp>
#include <histocl/jit/opencl.hpp>

namespace histocl::detail {

/// What the driver has made of a kernel's launches so far.
enum class launch_record : std::uint8_t { untried, launched, refused };

/// Built programs for one context and device, by source. Threads that want the same program share
/// one build; different programs build side by side.
class program_cache {
 public:
  using listener = std::function<void(std::string_view)>;

  program_cache(compute::context context, compute::device device, listener on_build,
                listener on_warning, program_folder folder)
      : context_(std::move(context)),
        device_(std::move(device)),
        on_build_(std::move(on_build)),
        on_warning_(std::move(on_warning)),
        folder_(std::move(folder)) {}

  bool reports_warnings() const { return on_warning_ != nullptr; }

  /// `language` is the option for another OpenCL C than 1.2.
  compute::program get(const std::string& source, bool warns = false,
                       std::string_view language = {}) {
    entry& found = entry_for(source);
    const std::scoped_lock lock(found.building);
    if (found.program.get() == nullptr) found.program = build(source, warns, language);
    return found.program;
  }

  std::atomic<launch_record>& record_of(cl_program program, const char* kernel) {
    const std::scoped_lock lock(entries_mutex_);
    return records_[{program, kernel}];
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

  compute::program build(std::string source, bool warns, std::string_view language) {
    if (on_build_) on_build_(source);
    // Some compilers print their warnings, and the library prints nothing. NVIDIA's would keep -w
    // for every later program of the process, the application's too.
    const bool takes_option = !warns && !has_nvidia_driver(device_.get());
    const std::string options =
        concat(language.empty() ? "-cl-std=CL1.2" : language, takes_option ? " -w" : "");
    if (!warns && !takes_option)
      source.insert(0, "#pragma clang diagnostic ignored \"-Weverything\"\n");

    // A binary gives no warnings, and a file that a user's code includes may have changed.
    const bool is_stored =
        folder_.is_in_use() && !warns && source.find("#include") == std::string::npos;
    const std::string key = is_stored ? concat(driver_text(), options, "\n", source) : "";
    compute::program program =
        is_stored ? from_binary(folder_.load(key), options) : compute::program();
    if (program.get() == nullptr) {
      program = from_source(source, options);
      if (warns) report_warnings(log_of(program));
      if (is_stored) folder_.store(key, binary_of(program));
    }
    ++builds_;
    return program;
  }

  cl_int compile(cl_program program, const std::string& options) const {
    // The compiler may run on this thread.
    const ieee_defaults exactly;
    return clBuildProgram(program, 1, &device_.get(), options.c_str(), nullptr, nullptr);
  }

  compute::program from_source(const std::string& source, const std::string& options) const {
    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    compute::program program(clCreateProgramWithSource(context_, 1, &text, nullptr, &code), false);
    check(code, "clCreateProgramWithSource");
    code = compile(program, options);
    if (code == CL_BUILD_PROGRAM_FAILURE) {
      throw build_error(device_text(device_.get(), CL_DEVICE_NAME), options, log_of(program),
                        source);
    }
    check(code, "clBuildProgram");
    return program;
  }

  /// Null if there is none, or if the driver refuses it.
  compute::program from_binary(const std::string& binary, const std::string& options) const {
    if (binary.empty()) return {};
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    const compute::program program(
        clCreateProgramWithBinary(context_, 1, &device_.get(), &size, &bytes, nullptr, nullptr),
        false);
    return program.get() != nullptr && compile(program, options) == CL_SUCCESS ? program
                                                                               : compute::program();
  }

  /// Empty if the driver gives none. A program has a place for each device of its context.
  static std::string binary_of(cl_program program) {
    const auto devices =
        query<cl_uint>("clGetProgramInfo", clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES);
    std::vector<std::size_t> sizes(devices);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, devices * sizeof(std::size_t), sizes.data(),
                     nullptr);
    std::vector<std::string> binaries(devices);
    std::vector<char*> places(devices);
    for (std::size_t k = 0; k < devices; ++k) places[k] = binaries[k].assign(sizes[k], '\0').data();
    const cl_int code = clGetProgramInfo(program, CL_PROGRAM_BINARIES, devices * sizeof(char*),
                                         places.data(), nullptr);
    return code == CL_SUCCESS ? (std::ranges::max)(binaries, {}, &std::string::size) : "";
  }

  /// What tells one compiler and its target from another.
  std::string driver_text() const {
    std::string text;
    for (const cl_device_info key :
         {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION})
      text += device_text(device_.get(), key) + "\n";
    return text;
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
  program_folder folder_;
  std::mutex entries_mutex_;
  std::unordered_map<std::string, entry> entries_;
  std::map<std::pair<cl_program, std::string>, std::atomic<launch_record>> records_;
  std::atomic<std::size_t> builds_ = 0;
};

}  // namespace histocl::detail
