#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl {

namespace detail {

struct retired_parameter;

struct policy_state {
  std::map<std::string, std::string, std::less<>> values;
  std::vector<std::string> notes;

  void set(std::string_view key, std::string_view value,
           std::span<const retired_parameter> retired);

  /// Lists the keys of the same stage, or else all of them.
  static std::string unknown(std::string_view key);
};

}  // namespace detail

/// Named values that choose how kernels run. Counts, offsets and items are the same under every
/// policy. A key that is not set comes from a tuning entry, or from the device's limits.
class policy {
 public:
  policy() = default;

  /// From `key=value` pairs between commas, such as "count.strategy=direct,count.copies=4".
  policy(std::string_view text);

  policy(const char* text) : policy(std::string_view(text)) {}
  policy(const std::string& text) : policy(std::string_view(text)) {}

  policy& set(std::string_view key, std::string_view value);

  policy& set(std::string_view key, long long value) { return set(key, detail::concat(value)); }

  const std::map<std::string, std::string, std::less<>>& values() const { return state_.values; }

  /// A line for each retired key that was given and is ignored.
  const std::vector<std::string>& notes() const { return state_.notes; }

  /// Text that reads back as the same policy.
  friend std::string to_string(const policy& chosen) {
    std::string text;
    for (const auto& [key, value] : chosen.values()) {
      text += detail::concat(text.empty() ? "" : ",", key, "=", value);
    }
    return text;
  }

 private:
  detail::policy_state state_;
};

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/tuning/policy.ipp>
#endif
