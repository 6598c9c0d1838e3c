#include <bench/referee.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

#include <bench/timing.hpp>

namespace histocl::bench {
namespace {

const char* const default_policy = "default";

/// One line; of a compiler's log, the first error.
std::string failure_of(const std::exception& fault) {
  const auto* const unbuilt = dynamic_cast<const build_error*>(&fault);
  std::istringstream lines(unbuilt != nullptr ? unbuilt->log() : fault.what());
  std::string line;
  while (std::getline(lines, line)) {
    if (unbuilt == nullptr || line.find("error") != std::string::npos) break;
  }
  return unbuilt != nullptr ? "does not build: " + line : line.empty() ? "failed" : line;
}

entrant histocl_entrant(const contest& event, const std::string& text, bool is_portable) {
  const auto prepare = [&event, text, is_portable] {
    policy chosen = text == default_policy ? policy() : policy(text);
    if (is_portable) chosen.set("inline_ptx", "off");
    return event.histocl(chosen);
  };
  return {.name = text, .prepare = prepare, .may_be_refused = text != default_policy};
}

std::vector<timing> fastest_of_each(std::span<const std::optional<timing>> times) {
  const auto rank = [](const timing& time) {
    return std::pair(!time.failure.empty(), time.milliseconds);
  };
  std::vector<timing> best;
  for (const std::optional<timing>& time : times) {
    if (!time) continue;
    const auto same = std::ranges::find(best, time->name, &timing::name);
    if (same == best.end()) {
      best.push_back(*time);
    } else if (rank(*time) < rank(*same)) {
      *same = *time;
    }
  }
  return best;
}

}  // namespace

referee::referee(contest_rules rules, std::ostream& table)
    : rules_(std::move(rules)), table_(table), shown_{rules_.times_portable, 0} {
  for (std::string& text : rules_.policies) {
    if (text.empty()) text = default_policy;
    shown_.policy_width = std::max({shown_.policy_width, text.size(), sizeof "policy"});
  }
  if (rules_.policies.empty()) rules_.policies = {default_policy};
}

void referee::hold(const contest& event) {
  std::vector<entrant> entrants;
  for (const std::string& text : rules_.policies) {
    entrants.push_back(histocl_entrant(event, text, false));
    if (rules_.times_portable) entrants.push_back(histocl_entrant(event, text, true));
  }
  const std::size_t ours = entrants.size();
  entrants.insert(entrants.end(), event.peers.begin(), event.peers.end());

  timings times;
  const std::size_t at_once = rules_.takes_turns || event.is_brief ? entrants.size() : 1;
  for (std::size_t first = 0; first < entrants.size(); first += at_once)
    std::ranges::move(time_together(std::span(entrants).subspan(first, at_once)),
                      std::back_inserter(times));

  const std::vector<timing> peers = fastest_of_each(std::span(times).subspan(ours));
  for (std::size_t k = 0; k < ours; k += rules_.times_portable ? 2 : 1) {
    rows_.push_back({event.workload, event.distribution, times[k].value(),
                     rules_.times_portable ? times[k + 1] : std::nullopt, peers, event.grid});
    table_ << table_row(rows_.back(), shown_) << std::flush;
  }
}

referee::timings referee::time_together(std::span<const entrant> entrants) {
  timings times(entrants.size());
  std::vector<trial> trials;
  std::vector<std::size_t> owners;
  for (std::size_t k = 0; k < entrants.size(); ++k) {
    const auto failure = attempt(entrants[k], [&] {
      std::optional<trial> work = entrants[k].prepare();
      if (!work) return;
      if (const auto known = floors_.find(work->floor_key); known != floors_.end()) {
        times[k] = {entrants[k].name, known->second};
        return;
      }
      work->run();
      trials.push_back(std::move(*work));
      owners.push_back(k);
    });
    if (failure) times[k] = failure;
  }

  // A run that fails only now leaves no time for any of those that took turns with it.
  std::vector<double> medians;
  std::exception_ptr fault;
  try {
    medians = median_milliseconds(trials);
  } catch (const std::exception&) {
    fault = std::current_exception();
  }

  for (std::size_t k = 0; k < trials.size(); ++k) {
    const entrant& who = entrants[owners[k]];
    timing time{who.name};
    times[owners[k]] = attempt(who, [&] {
      if (fault) std::rethrow_exception(fault);
      time.milliseconds = medians[k];
      if (trials[k].check) time.inexact_bins = trials[k].check();
      if (!rules_.takes_turns && !trials[k].floor_key.empty())
        floors_[trials[k].floor_key] = medians[k];
    });
    if (!times[owners[k]]) times[owners[k]] = time;
  }
  return times;
}

std::optional<timing> referee::attempt(const entrant& who, const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const std::exception& fault) {
    const bool is_refusal = dynamic_cast<const error*>(&fault) != nullptr &&
                            dynamic_cast<const status_error*>(&fault) == nullptr;
    if (!who.may_fail && !(who.may_be_refused && is_refusal)) all_is_well_ = false;
    return timing{.name = who.name, .failure = failure_of(fault)};
  }
}

}  // namespace histocl::bench
