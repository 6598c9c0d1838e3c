#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/tuning/parameters.hpp>
#include <histocl/error.hpp>

namespace histocl {

namespace detail {

struct policy_state {
  std::map<std::string, std::string, std::less<>> values;
  std::vector<std::string> notes;

  void set(std::string_view key, std::string_view value,
           std::span<const retired_parameter> retired) {
    if (const parameter* known = find_parameter(key)) {
      const std::optional<std::uint32_t> parsed = known->parse(value);
      if (!parsed) {
        throw argument_error(
            concat("policy: ", key, " (", value, ") must be ", known->valid_values()));
      }
      values.insert_or_assign(std::string(key), known->format(*parsed));
      return;
    }
    const auto old = std::ranges::find(retired, key, &retired_parameter::key);
    if (old == retired.end()) throw argument_error(unknown(key));
    notes.push_back(concat(key, " is ignored: ", old->reason));
  }

  /// Lists the keys of the same stage, or else all of them.
  static std::string unknown(std::string_view key) {
    const std::string stage = concat(key.substr(0, key.find('.')), ".");
    const bool is_stage = find_parameter(stage + "strategy") != nullptr;
    std::string keys;
    for (const parameter& known : parameters) {
      if (is_stage && !known.key.starts_with(stage)) continue;
      keys += concat(keys.empty() ? "" : ", ", known.key);
    }
    return concat("policy: there is no key '", key, "'; try ", keys);
  }
};

}  // namespace detail

/// Named values that choose how kernels run. Counts, offsets and items are the same under every
/// policy. A key that is not set comes from a tuning entry, or from the device's limits.
class policy {
 public:
  policy() = default;

  /// From `key=value` pairs between commas, such as "count.strategy=direct,count.copies=4".
  policy(std::string_view text) {
    while (!detail::trim(text).empty()) {
      const std::string_view pair = text.substr(0, text.find(','));
      const std::size_t equals = pair.find('=');
      if (equals == std::string_view::npos) {
        throw argument_error(
            detail::concat("policy: '", detail::trim(pair), "' must be key=value"));
      }
      set(detail::trim(pair.substr(0, equals)), detail::trim(pair.substr(equals + 1)));
      text.remove_prefix((std::min)(pair.size() + 1, text.size()));
    }
  }

  policy(const char* text) : policy(std::string_view(text)) {}
  policy(const std::string& text) : policy(std::string_view(text)) {}

  policy& set(std::string_view key, std::string_view value) {
    state_.set(key, value, detail::retired_parameters);
    return *this;
  }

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
