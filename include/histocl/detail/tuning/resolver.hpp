#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <histocl/detail/tuning/device_limits.hpp>
#include <histocl/detail/tuning/parameters.hpp>
#include <histocl/tuning/policy.hpp>

namespace histocl::detail {

/// Decides a plan's policy key by key, and records the result. The explicit value goes first, then
/// that of the tuning entry, then the default.
class resolver {
 public:
  resolver(policy wanted, device_limits limits, policy tuned = {})
      : wanted_(std::move(wanted)), tuned_(std::move(tuned)), limits_(std::move(limits)) {
    limits_.has_fp64 = capability("fp64", limits_.has_fp64);
    limits_.has_inline_ptx = capability("inline_ptx", limits_.has_inline_ptx);
    limits_.has_atomics64 = capability("atomics64", limits_.has_atomics64);
    if (!capability("sub_groups", limits_.sub_groups != sub_group_kind::none) ||
        (limits_.sub_groups == sub_group_kind::ptx && !limits_.has_inline_ptx)) {
      limits_.sub_groups = sub_group_kind::none;
    }
    limits_.shares_host_memory = capability("zero_copy", limits_.shares_host_memory);
    if (limits_.has_loop_limit && !choose("accept_loop_limit", false)) {
      throw unsupported_error(
          concat(limits_.name,
                 " ends a kernel's loops after 65,535 rounds, which gives wrong results on large "
                 "inputs; use another device, or the policy accept_loop_limit=on"));
    }
  }

  /// The device's limits, less the capabilities that the policy turns off.
  const device_limits& limits() const { return limits_; }

  const policy& chosen() const { return chosen_; }

  /// By the caller, and not by a tuning entry.
  bool is_asked_for(std::string_view key) const { return wanted_.values().contains(key); }

  template <class Value>
  Value choose(std::string_view key, Value fallback) {
    const parameter& declared = *find_parameter(key);
    const bool is_switched_off = std::ranges::count(limits_.switched_off, key) > 0;
    const std::uint32_t tuned =
        is_switched_off ? 0 : value_in(tuned_, declared, static_cast<std::uint32_t>(fallback));
    const std::uint32_t value = value_in(wanted_, declared, tuned);
    if (declared.is_strategy() && value != tuned && !tuned_.values().empty()) {
      throw unsupported_error(concat("it is for ", key, "=", declared.format(tuned),
                                     ", but the policy asks for ", declared.format(value)));
    }
    chosen_.set(key, declared.format(value));
    return static_cast<Value>(value);
  }

  std::uint32_t choose_work_group_size(std::string_view stage, std::uint32_t preferred) {
    const std::string key = concat(stage, ".work_group_size");
    const std::uint32_t size =
        choose(key, (std::min)(preferred, std::bit_floor(limits_.max_work_group_size)));
    if (size > limits_.max_work_group_size) {
      throw unsupported_error(concat("policy: ", key, " (", size, ") must be at most ",
                                     limits_.max_work_group_size, " on ", limits_.name));
    }
    return size;
  }

  /// For a key that is on by default, where the device has what it needs.
  bool capability(std::string_view key, bool present) {
    const bool is_on = choose(key, present);
    if (is_on && !present) {
      throw unsupported_error(concat("policy: ", key, " is not available on ", limits_.name));
    }
    return is_on;
  }

  void require_local_memory(std::string_view stage, std::uint64_t bytes) const {
    if (bytes > limits_.local_memory_bytes) {
      throw unsupported_error(concat("policy: ", stage, " needs ", bytes,
                                     " bytes of local memory under ", chosen_, ", but ",
                                     limits_.name, " has ", limits_.local_memory_bytes));
    }
  }

 private:
  static std::uint32_t value_in(const policy& values, const parameter& declared,
                                std::uint32_t fallback) {
    const auto given = values.values().find(declared.key);
    return given == values.values().end() ? fallback : declared.parse(given->second).value();
  }

  policy wanted_, tuned_, chosen_;
  device_limits limits_;
};

}  // namespace histocl::detail
