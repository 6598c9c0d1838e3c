#pragma once

#include <algorithm>
#include <histocl/detail/tuning/parameters.hpp>

namespace histocl {
namespace detail {

HISTOCL_INLINE void policy_state::set(std::string_view key, std::string_view value,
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

HISTOCL_INLINE std::string policy_state::unknown(std::string_view key) {
  const std::string stage = concat(key.substr(0, key.find('.')), ".");
  const bool is_stage = find_parameter(stage + "strategy") != nullptr;
  std::string keys;
  for (const parameter& known : parameters) {
    if (is_stage && !known.key.starts_with(stage)) continue;
    keys += concat(keys.empty() ? "" : ", ", known.key);
  }
  return concat("policy: there is no key '", key, "'; try ", keys);
}

}  // namespace detail

HISTOCL_INLINE policy::policy(std::string_view text) {
  while (!detail::trim(text).empty()) {
    const std::string_view pair = text.substr(0, text.find(','));
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) {
      throw argument_error(detail::concat("policy: '", detail::trim(pair), "' must be key=value"));
    }
    set(detail::trim(pair.substr(0, equals)), detail::trim(pair.substr(equals + 1)));
    text.remove_prefix((std::min)(pair.size() + 1, text.size()));
  }
}

HISTOCL_INLINE policy& policy::set(std::string_view key, std::string_view value) {
  state_.set(key, value, detail::retired_parameters);
  return *this;
}

}  // namespace histocl
