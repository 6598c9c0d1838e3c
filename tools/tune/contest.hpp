#pragma once

// Tells a gain from noise. Rivals take turns and are compared round by round, so a machine that
// slows down for a while slows them alike.

#include <cstddef>
#include <vector>

#include <tune/runner.hpp>

namespace histocl::tune {

/// Rounds in which each entrant runs once on each of some trials.
class contest {
 public:
  contest(runner& device, std::vector<settings> entrants, std::vector<std::size_t> trials);

  void run_round();
  std::size_t rounds() const { return times_.front().size(); }

  /// The median over the rounds of the geometric mean over the trials.
  double milliseconds(std::size_t entrant) const;
  /// The median over the rounds of its time over the first entrant's.
  double ratio(std::size_t entrant) const;
  /// The rounds in which it was not faster than the first entrant.
  std::size_t losses(std::size_t entrant) const;
  /// Whether it is so far ahead of the first entrant that more rounds would change nothing.
  bool is_plain_to_see(std::size_t entrant) const;

 private:
  std::vector<double> ratios(std::size_t entrant) const;

  runner& device_;
  std::vector<settings> entrants_;
  std::vector<std::size_t> trials_;
  /// For each entrant and round.
  std::vector<std::vector<double>> times_;
};

std::vector<std::size_t> trials_with(const runner& device, trial_role role);

/// Whether `challenger` is faster on the scored trials in all of `rounds` but one, and by enough
/// to matter.
bool beats(runner& device, const settings& challenger, const settings& holder, std::size_t rounds,
           bool may_end_early = false);

/// Its time over the defaults' on one trial, measured for longer if it is above `limit`.
double slowdown(runner& device, const settings& candidate, std::size_t trial, double limit);

}  // namespace histocl::tune
