#pragma once

// All that the search knows of a device.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tune/workloads.hpp>

namespace histocl::tune {

/// Policy keys and their values. With none, these are the computed defaults.
using settings = std::map<std::string, std::string, std::less<>>;

inline policy as_policy(const settings& values) {
  policy made;
  for (const auto& [key, value] : values) made.set(key, value);
  return made;
}

/// What became of a candidate.
enum class outcome : std::uint8_t {
  /// So far it has done nothing wrong.
  right,
  refused,
  build_failed,
  run_failed,
  wrong,
  /// It comes to the same values as the leader.
  same,
  far_slower,
  no_faster,
  /// Faster on the whole, but much slower than the defaults on some input.
  uneven,
  won,
  /// An entry from before, which still holds.
  kept
};

constexpr std::string_view to_string(outcome result) {
  return std::array{"right",      "refused",   "build_failed", "run_failed", "wrong", "same",
                    "far_slower", "no_faster", "uneven",       "won",        "kept"}
      .at(static_cast<std::size_t>(result));
}

struct verdict {
  outcome result = outcome::right;
  std::string reason = {};
  /// The values that the plan uses, defaults included.
  settings in_use = {};

  bool is_right() const { return result == outcome::right; }
};

/// Runs the candidates of one workload. A trial is given by its position in `trials()`.
class runner {
 public:
  virtual ~runner() = default;

  virtual const std::vector<trial>& trials() const = 0;

  /// Builds the candidate, runs it and compares its result with the reference.
  virtual verdict check(const settings& candidate, std::size_t trial) = 0;

  /// One measurement of a candidate that was right on this trial.
  virtual double milliseconds(const settings& candidate, std::size_t trial) = 0;

  /// The least that the first trial could take: the time to move its input and its results once.
  virtual double floor_milliseconds() = 0;

  /// Whether `candidate` comes to the values of one that was checked. Builds nothing.
  virtual bool resolves_to(const settings& candidate, const settings& in_use) = 0;
};

}  // namespace histocl::tune
