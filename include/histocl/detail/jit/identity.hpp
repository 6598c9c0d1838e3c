#pragma once

// Names a device, its architecture and its vendor as tuning entries do.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/detail/tuning/entry.hpp>

namespace histocl::detail {

inline std::string nvidia_architecture(cl_uint major, cl_uint minor) {
  switch (major) {
    case 6:
      return "pascal";
    case 7:
      return minor < 5 ? "volta" : "turing";
    case 8:
      return minor < 9 ? "ampere" : "ada";
    case 9:
      return "hopper";
    default:
      return concat("sm_", major, minor);
  }
}

/// From the driver's text, since PoCL gives Intel's vendor number for any x86. What suits a
/// vendor's GPUs says nothing about its CPUs.
inline std::string vendor_name(std::string text, bool is_cpu) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> vendors = {
      {{"nvidia", "nvidia"},
       {"amd", "amd"},
       {"advanced micro devices", "amd"},
       {"intel", "intel"},
       {"apple", "apple"},
       {"qualcomm", "qualcomm"},
       {"arm", "arm"}}};
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  for (const auto& [part, name] : vendors) {
    if (text.find(part) != std::string::npos) return concat(name, is_cpu ? "-cpu" : "");
  }
  return {};
}

inline std::string architecture_name(cl_device_id device, const device_limits& limits) {
  constexpr cl_device_info compute_capability_minor = 0x4001;
  if (const cl_uint major = nvidia_generation(device); major != 0) {
    return nvidia_architecture(major, device_info<cl_uint>(device, compute_capability_minor));
  }
  if (limits.is_pocl && limits.is_cpu) return "pocl";
  // AMD's driver names a device as "gfx90a:sramecc+:xnack-".
  return limits.name.starts_with("gfx") ? limits.name.substr(0, limits.name.find(':')) : "";
}

inline device_identity query_identity(cl_device_id device, const device_limits& limits) {
  return {std::string(trim(limits.name)), architecture_name(device, limits),
          vendor_name(device_text(device, CL_DEVICE_VENDOR), limits.is_cpu),
          device_text(device, CL_DRIVER_VERSION)};
}

}  // namespace histocl::detail
