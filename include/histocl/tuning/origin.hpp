#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace histocl {

/// Where a plan gets the keys that its explicit policy leaves out, in the order they are asked.
enum class policy_source : std::uint8_t {
  /// `runtime_options::tuning_file`.
  named_file,
  user_file,
  built_in_device,
  built_in_architecture,
  built_in_vendor,
  /// From the device's limits, as are the keys that an entry leaves out.
  computed
};

constexpr std::string_view to_string(policy_source source) {
  return std::array{"named_file",      "user_file", "built_in_device", "built_in_architecture",
                    "built_in_vendor", "computed"}
      .at(static_cast<std::size_t>(source));
}

struct policy_origin {
  policy_source source = policy_source::computed;
  /// The file that holds the entry; empty for `computed`.
  std::string file = {};
  /// A line for each entry that the plan passed over, and each key that it ignored.
  std::vector<std::string> notes = {};
};

}  // namespace histocl
