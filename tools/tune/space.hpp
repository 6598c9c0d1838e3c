#pragma once

// The search space, read from the declarations of the policy's keys.

#include <string>
#include <vector>

#include <tune/runner.hpp>

namespace histocl::tune {

/// A change of one key.
struct move {
  const detail::parameter* key;
  std::string value;

  std::string name() const { return detail::concat(key->key, "=", value); }

  /// Another strategy starts from its own defaults.
  settings applied_to(settings values) const;
};

/// The changes to a plan that uses `in_use`, strategies first. Unless `is_wide`, a number only
/// goes to the next values above and below it.
std::vector<move> moves_from(const settings& in_use, const detail::device_limits& limits,
                             bool is_wide);

}  // namespace histocl::tune
