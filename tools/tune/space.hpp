#pragma once

// The search space, read from the declarations of the policy's keys.

#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/tuning/parameters.hpp>

#include <tune/runner.hpp>

namespace histocl::tune {

/// A change of one key.
struct move {
  const detail::parameter* key;
  std::string value;

  std::string name() const { return detail::concat(key->key, "=", value); }

  /// On a GPU the time goes into builds, and the number of groups is not part of a program.
  bool is_cheap(const detail::device_limits& limits) const;

  /// Another strategy starts from its own defaults. Groups of another size are as many work-items.
  settings applied_to(settings values) const;
};

/// The changes to a plan that uses `in_use`: cheap ones first, and then strategies. Unless
/// `is_wide`, a number only goes to the next values above and below it.
std::vector<move> moves_from(const settings& in_use, const detail::device_limits& limits,
                             bool is_wide);

/// Whether the key is the size of a stage's groups, their number, or the items of each work-item.
bool shapes_launch(std::string_view key);

/// Launches that fill a GPU, with its largest groups and with middling ones. Each sets all keys
/// that shape a launch at once, where single moves would take a dozen builds to get there.
std::vector<settings> leaps_from(const settings& in_use, const detail::device_limits& limits,
                                 std::size_t items);

}  // namespace histocl::tune
