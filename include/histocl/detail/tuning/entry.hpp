#pragma once

// An entry of a tuning file: a policy, and the devices and plans that it is for.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/tuning/policy.hpp>

namespace histocl::detail {

/// From the narrowest, which goes first.
enum class entry_scope : std::uint8_t { device, architecture, vendor };
inline constexpr std::array entry_scopes = {entry_scope::device, entry_scope::architecture,
                                            entry_scope::vendor};

constexpr std::string_view to_string(entry_scope scope) {
  return std::array{"device", "architecture", "vendor"}.at(static_cast<std::size_t>(scope));
}

/// What entries call a device. A name that is not known is empty.
struct device_identity {
  std::string device, architecture, vendor, driver;

  const std::string& name_in(entry_scope scope) const {
    if (scope == entry_scope::device) return device;
    return scope == entry_scope::architecture ? architecture : vendor;
  }
};

/// Both ends are included.
struct band {
  static constexpr std::uint64_t unbounded = ~std::uint64_t{0};

  std::uint64_t lowest = 0, highest = unbounded;

  bool contains(std::uint64_t value) const { return value >= lowest && value <= highest; }
  bool operator==(const band&) const = default;
};

/// What a plan is looked up by.
struct plan_key {
  std::string_view operation;
  std::uint64_t sample_bytes, bins, items;
};

/// The plans that an entry is for.
struct entry_key {
  std::string operation;
  std::uint64_t sample_bytes = 0;
  band bins = {}, items = {};

  bool covers(const plan_key& plan) const {
    return operation == plan.operation && sample_bytes == plan.sample_bytes &&
           bins.contains(plan.bins) && items.contains(plan.items);
  }

  bool operator==(const entry_key&) const = default;
};

struct tuning_entry {
  /// Among all the entries of its file, from 0.
  std::size_t position = 0;
  entry_scope scope = entry_scope::device;
  std::string name = {}, driver = {};
  entry_key key = {};
  /// Only what differs from the computed defaults.
  histocl::policy policy = {};
  /// In place of a key and a policy: what is off for every plan.
  std::vector<std::string> switched_off = {};
  /// A line for each key that is ignored.
  std::vector<std::string> notes = {};
};

}  // namespace histocl::detail
