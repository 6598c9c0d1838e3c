#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace histocl {

/// One kernel of a call.
struct stage_time {
  /// For people to read: the kernels differ between devices, sizes and releases.
  std::string name;
  /// Since the start of the call's first kernel.
  std::chrono::nanoseconds start = {};
  std::chrono::nanoseconds duration = {};
};

/// What a call of a plan took, by the device's clock.
struct call_profile {
  /// From the start of the first kernel to the end of the last, with the gaps between them.
  std::chrono::nanoseconds device_time = {};
  std::vector<stage_time> stages;
};

}  // namespace histocl
