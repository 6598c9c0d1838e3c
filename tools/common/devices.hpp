#pragma once

// Finds the device that the command line, the benchmark and the tests run on.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include <boost/algorithm/string/predicate.hpp>

#include <histocl/detail/jit/capabilities.hpp>

namespace histocl::tools {

inline std::string type_of(const compute::device& device) {
  if ((device.type() & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
  return (device.type() & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "accelerator";
}

/// Every device of every platform. There is at least one.
inline std::vector<compute::device> all_devices() {
  std::vector<compute::device> devices;
  for (const compute::platform& platform : compute::system::platforms()) {
    for (const compute::device& device : platform.devices()) devices.push_back(device);
  }
  if (devices.empty()) {
    throw error(
        "no OpenCL device found; install your GPU's OpenCL driver, or PoCL to run on the CPU "
        "(Debian, Ubuntu: sudo apt install pocl-opencl-icd)");
  }
  return devices;
}

/// The device that an index, "cpu", "gpu" or part of a name picks. With no choice it is the one in
/// HISTOCL_DEVICE, or else the first GPU, or else the first device.
inline compute::device select_device(std::string choice = {}) {
  const char* const from_environment = std::getenv("HISTOCL_DEVICE");
  if (choice.empty() && from_environment != nullptr) choice = from_environment;
  const bool is_index =
      !choice.empty() && choice.find_first_not_of("0123456789") == std::string::npos;
  const bool is_type = boost::iequals(choice, "cpu") || boost::iequals(choice, "gpu");

  const std::vector<compute::device> devices = all_devices();
  const auto is_chosen = [&](std::size_t index) {
    if (choice.empty()) return type_of(devices[index]) == "gpu";
    if (is_index) return choice == std::to_string(index);
    if (is_type) return boost::iequals(choice, type_of(devices[index]));
    return boost::icontains(devices[index].name(), choice);
  };
  std::string known;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    if (is_chosen(index)) return devices[index];
    known += detail::concat(index > 0 ? ", " : "", index, ": ", devices[index].name());
  }
  if (choice.empty()) return devices.front();
  throw argument_error("no device matches '" + choice + "'; the devices are " + known);
}

/// A queue in a context of its own. Intel's CPU runtime doesn't count a queue's reference to its
/// context, so that is kept beside it.
struct own_queue {
  explicit own_queue(const compute::device& device) : context(device), queue(context, device) {}

  compute::context context;
  compute::command_queue queue;
};

}  // namespace histocl::tools
