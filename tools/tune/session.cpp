#include <tune/session.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <tune/contest.hpp>

namespace histocl::tune {
namespace {

constexpr std::size_t report_rounds = 7;
/// Times the floor.
constexpr double worth_a_leap = 1.5;

double distance_between(const workload& a, const workload& b) {
  const auto octaves = [](std::size_t x, std::size_t y) {
    return std::abs(std::log2(static_cast<double>(x) / static_cast<double>(y)));
  };
  return octaves(a.bins, b.bins) + 2 * octaves(size_of(a.type), size_of(b.type));
}

class session {
 public:
  session(std::vector<tuning_job>& jobs, const session_setup& setup) : jobs_(jobs), setup_(setup) {}

  void run() {
    for (tuning_job* job = next_job(); job != nullptr && setup_.may_go_on(job->work);
         job = next_job()) {
      visit(*job);
    }
  }

 private:
  /// How a move has fared on the workloads of one operation.
  struct move_record {
    unsigned tries = 0, far_slower = 0;
  };

  /// The more the others have gained, the worse the defaults are likely to be. If they are poor, no
  /// second visit gains as much as a first.
  double unmeasured_over_floor() const {
    double log_speedups = 0, timed = 0;
    for (const tuning_job& job : jobs_) {
      if (!job.times) continue;
      log_speedups += std::log(job.times->default_ms / job.times->tuned_ms);
      ++timed;
    }
    const double speedup = std::exp(log_speedups / std::max(timed, 1.0));
    return speedup > 2 ? std::numeric_limits<double>::infinity() : 4 * speedup;
  }

  /// How far the workload is from its floor, halved by each few candidates that gain nothing, as
  /// some can't come near it.
  double promise_of(const tuning_job& job) const {
    constexpr double least = 1.05;
    constexpr unsigned patience = 4;
    const search_state state = job.state.value_or(search_state{});
    return std::ldexp(std::log(std::max(state.over_floor.value_or(unmeasured_over_floor()), least)),
                      -static_cast<int>(state.losses / patience));
  }

  /// The first of the most promising.
  tuning_job* next_job() const {
    tuning_job* next = nullptr;
    for (tuning_job& job : jobs_) {
      if (job.is_settled || job.failure) continue;
      if (next == nullptr || promise_of(job) > promise_of(*next)) next = &job;
    }
    return next;
  }

  /// Tunes a job for as long as it stays the most promising.
  void visit(tuning_job& job) {
    const std::unique_ptr<runner> device = setup_.make_runner(job.work);
    const bool is_new = !job.state;
    search_state& state = is_new ? job.state.emplace() : *job.state;
    if (is_new && job.built_in && setup_.starts_from_built_in) state.leader = *job.built_in;
    search descent(*device, state, job.candidates);
    if (const verdict found = descent.check({}); !found.is_right()) job.failure = found;
    if (job.failure || (!state.leader.empty() && !setup_.may_go_on(job.work))) {
      if (is_new) job.state.reset();
      return;
    }
    descent.resume(job.times.has_value());
    const bool has_built_in =
        job.built_in && setup_.may_go_on(job.work) && descent.check(*job.built_in).is_right();

    const double floor_ms = device->floor_milliseconds();
    const auto over_floor = [&] {
      if (!state.over_floor)
        state.over_floor = quick_milliseconds(*device, state.leader) / floor_ms;
      return *state.over_floor;
    };
    const auto offer_all = [&](const std::vector<settings>& candidates) {
      for (const settings& each : candidates) {
        const bool is_known =
            each.empty() || each == state.leader ||
            std::ranges::count(job.candidates, each, &candidate_record::values) > 0;
        if (!is_known && setup_.may_go_on(job.work)) descent.offer(each);
      }
    };
    offer_all(seeds_for(job));
    if (is_new && state.leader.empty() && over_floor() > worth_a_leap)
      offer_all(leaps_from(descent.leader_in_use(), setup_.limits, job.work.items));
    while (true) {
      over_floor();
      const std::optional<move> next = descent.next_move(setup_.limits);
      const bool is_cheap = state.passes == 0 && next && next->is_cheap(setup_.limits);
      if ((next_job() != &job && !is_cheap) || !setup_.may_go_on(job.work)) break;
      take_step(job, descent, next);
    }

    if (!job.times || !state.speedup) {
      job.times =
          time_for_report(*device, state.leader, has_built_in ? job.built_in : std::nullopt);
      if (job.times->tuned_ms > job.times->default_ms) {
        job.candidates.push_back({std::exchange(state.leader, {}), outcome::no_faster,
                                  "the defaults beat it in the last timing"});
        job.times->tuned_ms = job.times->default_ms;
      }
      state.speedup = job.times->default_ms / job.times->tuned_ms;
      state.over_floor = job.times->tuned_ms / floor_ms;
    }
    setup_.save(job.work, state);
  }

  /// One build of a policy that won elsewhere may save a dozen.
  std::vector<settings> seeds_for(const tuning_job& job) const {
    std::vector seeds = {setup_.suggested};
    if (job.built_in && setup_.starts_from_built_in) seeds.push_back(*job.built_in);

    const tuning_job* nearest = nullptr;
    for (const tuning_job& other : jobs_) {
      if (&other == &job || !other.state || other.state->leader.empty() ||
          other.work.kind != job.work.kind || other.work.key.items != job.work.key.items) {
        continue;
      }
      if (nearest == nullptr ||
          distance_between(other.work, job.work) < distance_between(nearest->work, job.work)) {
        nearest = &other;
      }
    }
    if (nearest != nullptr) seeds.push_back(nearest->state->leader);
    return seeds;
  }

  /// Tries the next move, or else ends the pass.
  void take_step(tuning_job& job, search& descent, const std::optional<move>& next) {
    search_state& state = *job.state;
    if (state.passes > 0 && state.tried.empty()) leaders_before_pass_[&job] = state.leader;
    if (!next) {
      job.is_settled = leaders_before_pass_[&job] == state.leader;
      ++state.passes;
      state.tried.clear();
      return;
    }
    descent.mark_tried(*next);
    // What has been hopeless twice, such as a GPU's strategy on a CPU, waits for the next pass.
    move_record& record = records_[{job.work.kind, next->name()}];
    if (state.passes == 0 && record.tries >= 2 && record.far_slower == record.tries) return;
    // Saved as tried before it runs, so a candidate that crashes the driver does so once.
    setup_.save(job.work, state);
    ++record.tries;
    if (descent.offer(next->applied_to(state.leader)) == outcome::far_slower) ++record.far_slower;
  }

  static double quick_milliseconds(runner& device, const settings& values) {
    contest alone(device, {values}, trials_with(device, trial_role::scored));
    alone.run_round();
    return alone.milliseconds(0);
  }

  static final_times time_for_report(runner& device, const settings& tuned,
                                     const std::optional<settings>& built_in) {
    // Equal policies are timed once, so that noise can't tell them apart.
    std::vector<settings> entrants(1);
    const auto enter = [&](const settings& values) {
      if (std::ranges::count(entrants, values) == 0) entrants.push_back(values);
      return static_cast<std::size_t>(std::ranges::find(entrants, values) - entrants.begin());
    };
    const std::size_t tuned_place = enter(tuned);
    const std::size_t built_in_place = enter(built_in.value_or(settings()));
    contest all(device, entrants, trials_with(device, trial_role::scored));
    const std::size_t rounds = entrants.size() > 1 ? report_rounds : 3;
    const auto is_won = [&] { return entrants.size() == 2 && all.is_plain_to_see(1); };
    while (all.rounds() < rounds && !is_won()) all.run_round();

    const double base = all.milliseconds(0);
    return {base, base * all.ratio(tuned_place),
            built_in ? std::optional(base * all.ratio(built_in_place)) : std::nullopt};
  }

  std::vector<tuning_job>& jobs_;
  const session_setup& setup_;
  std::map<std::pair<operation, std::string>, move_record> records_;
  /// Of each job's last pass over all values that began in this session.
  std::map<const tuning_job*, std::optional<settings>> leaders_before_pass_;
};

}  // namespace

std::optional<settings> built_in_for(const workload& work,
                                     const detail::tuning_catalogue& built_in) {
  for (const detail::sourced_entry& entry : built_in.entries()) {
    if (entry.key.covers(work.plan_key())) return entry.policy.values();
  }
  return std::nullopt;
}

void run_session(std::vector<tuning_job>& jobs, const session_setup& setup) {
  session(jobs, setup).run();
}

}  // namespace histocl::tune
