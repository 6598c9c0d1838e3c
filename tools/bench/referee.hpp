#pragma once

#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include <bench/report.hpp>
#include <bench/trial.hpp>
#include <histocl/tuning/policy.hpp>

namespace histocl::bench {

struct entrant {
  /// Of peers with the same name, the fastest stands for all.
  std::string name;
  /// Gives nothing for work that it doesn't do.
  std::function<std::optional<trial>()> prepare;
  /// Its failure is reported, but the benchmark still succeeds.
  bool may_fail = false;
  /// The same, but only if histocl refuses it or can't build or launch it.
  bool may_be_refused = false;
};

/// histocl and its peers on one workload and distribution.
struct contest {
  std::string workload, distribution;
  std::function<trial(const policy&)> histocl;
  std::vector<entrant> peers = {};
  std::optional<grid_point> grid = {};
  /// The host's speed decides its time, so its entrants take turns on any device.
  bool is_brief = false;
};

struct contest_rules {
  /// As text, so that a bad one fails in its own row. None means the default.
  std::vector<std::string> policies;
  bool times_portable, has_peers;
  /// Right for a CPU, whose other load comes and goes. On a GPU it would keep every entrant's
  /// buffers at once.
  bool takes_turns;
};

/// Times and checks the entrants of each contest, and prints a row for each policy.
class referee {
 public:
  referee(contest_rules rules, std::ostream& table);

  void hold(const contest& event);

  bool has_peers() const { return rules_.has_peers; }
  std::string heading() const { return table_heading(shown_); }
  const std::vector<measurement>& rows() const { return rows_; }
  bool all_is_well() const { return all_is_well_; }

 private:
  using timings = std::vector<std::optional<timing>>;

  timings time_together(std::span<const entrant> entrants);
  /// Runs `step`, and gives its failure if it throws.
  std::optional<timing> attempt(const entrant& who, const std::function<void()>& step);

  contest_rules rules_;
  std::ostream& table_;
  table_columns shown_;
  std::map<std::string, double> floors_;
  std::vector<measurement> rows_;
  bool all_is_well_ = true;
};

}  // namespace histocl::bench
