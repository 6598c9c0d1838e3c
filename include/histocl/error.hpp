#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace histocl {

/// The base of histocl's own exceptions.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A call that is wrong on any device. Nothing has been enqueued.
class argument_error : public error {
 public:
  using error::error;
};

/// A call that this device can't run. Nothing has been enqueued.
class unsupported_error : public error {
 public:
  using error::error;
};

/// A fault in the data that only the device could see.
class status_error : public error {
 public:
  using error::error;
};

/// An OpenCL call that failed.
class opencl_error : public error {
 public:
  opencl_error(const std::string& message, int code) : error(message), code_(code) {}

  int code() const noexcept { return code_; }

 private:
  int code_;
};

/// Generated source that the device's compiler refused.
class build_error : public error {
 public:
  build_error(std::string device, std::string options, std::string log, std::string source)
      : error("the kernel does not build on " + device + " (options: " + options + "):\n" + log),
        device_(std::move(device)),
        options_(std::move(options)),
        log_(std::move(log)),
        source_(std::move(source)) {}

  const std::string& device() const noexcept { return device_; }
  const std::string& options() const noexcept { return options_; }
  const std::string& log() const noexcept { return log_; }
  const std::string& source() const noexcept { return source_; }

 private:
  std::string device_, options_, log_, source_;
};

}  // namespace histocl
