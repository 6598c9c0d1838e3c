#pragma once

#include <span>
#include <string>
#include <vector>

#include <selftest/checks.hpp>

namespace histocl::selftest {

struct diagnosis {
  /// Empty if the check passes.
  std::string fault;
  /// The fast paths without which it passes, if there are such.
  std::vector<std::string> to_switch_off = {};
};

/// Runs a check on each specimen. If it fails, this looks for the fewest fast paths to blame.
diagnosis diagnose(const check& wanted, std::span<const specimen> specimens, const policy& keys);

}  // namespace histocl::selftest
