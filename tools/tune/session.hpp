#pragma once

// Shares the time among workloads: it goes to the one that seems to have the most to gain.

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <histocl/detail/tuning/catalogue.hpp>
#include <tune/search.hpp>

namespace histocl::tune {

/// Geometric means over the scored trials, from one contest.
struct final_times {
  double default_ms, tuned_ms;
  std::optional<double> built_in_ms;
};

/// One workload's part of a session.
struct tuning_job {
  workload work;
  /// Empty until there is something to save.
  std::optional<search_state> state = {};
  std::optional<settings> built_in = {};

  std::vector<candidate_record> candidates = {};
  /// Empty if time ran out first.
  std::optional<final_times> times = {};
  /// Why the defaults can't run, if so.
  std::optional<verdict> failure = {};
  /// A pass over all values has changed nothing.
  bool is_settled = false;
};

struct session_setup {
  detail::device_limits limits = {};
  /// The user's own candidate, which goes first.
  settings suggested = {};
  /// Otherwise built-in entries are only timed.
  bool starts_from_built_in = true;

  std::function<std::unique_ptr<runner>(const workload&)> make_runner = {};
  /// Asked before each candidate.
  std::function<bool(const workload&)> may_go_on = {};
  std::function<void(const workload&, const search_state&)> save = {};
};

std::optional<settings> built_in_for(const workload& work,
                                     const detail::tuning_catalogue& built_in);

/// Tunes until every job is settled, or it may not go on.
void run_session(std::vector<tuning_job>& jobs, const session_setup& setup);

}  // namespace histocl::tune
