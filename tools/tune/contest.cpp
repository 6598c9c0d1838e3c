#include <tune/contest.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace histocl::tune {
namespace {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

contest::contest(runner& device, std::vector<settings> entrants, std::vector<std::size_t> trials)
    : device_(device),
      entrants_(std::move(entrants)),
      trials_(std::move(trials)),
      times_(entrants_.size()) {}

void contest::run_round() {
  std::vector<double> log_sums(entrants_.size());
  for (const std::size_t trial : trials_) {
    for (std::size_t turn = 0; turn < entrants_.size(); ++turn) {
      // Whoever goes first warms the cache for the others.
      const std::size_t entrant = (turn + trial + rounds()) % entrants_.size();
      log_sums[entrant] += std::log(device_.milliseconds(entrants_[entrant], trial));
    }
  }
  for (std::size_t entrant = 0; entrant < entrants_.size(); ++entrant)
    times_[entrant].push_back(std::exp(log_sums[entrant] / static_cast<double>(trials_.size())));
}

double contest::milliseconds(std::size_t entrant) const { return median_of(times_[entrant]); }

double contest::ratio(std::size_t entrant) const { return median_of(ratios(entrant)); }

std::size_t contest::losses(std::size_t entrant) const {
  return std::ranges::count_if(ratios(entrant), [](double each) { return each >= 1; });
}

bool contest::is_plain_to_see(std::size_t entrant) const {
  return rounds() >= 3 && std::ranges::max(ratios(entrant)) < 0.6;
}

std::vector<double> contest::ratios(std::size_t entrant) const {
  std::vector<double> each(rounds());
  std::ranges::transform(times_[entrant], times_.front(), each.begin(), std::divides());
  return each;
}

std::vector<std::size_t> trials_with(const runner& device, trial_role role) {
  std::vector<std::size_t> found;
  for (std::size_t k = 0; k < device.trials().size(); ++k) {
    if (device.trials()[k].role == role) found.push_back(k);
  }
  return found;
}

bool beats(runner& device, const settings& challenger, const settings& holder, std::size_t rounds,
           bool may_end_early) {
  // A smaller gain would not outlast the next driver.
  constexpr double least_gain = 0.015;
  contest duel(device, {holder, challenger}, trials_with(device, trial_role::scored));
  while (duel.rounds() < rounds) {
    duel.run_round();
    if (duel.losses(1) > 1) return false;
    if (may_end_early && duel.is_plain_to_see(1)) return true;
  }
  return duel.ratio(1) <= 1 - least_gain;
}

double slowdown(runner& device, const settings& candidate, std::size_t trial, double limit) {
  contest duel(device, {{}, candidate}, {trial});
  while (duel.rounds() < 3) duel.run_round();
  if (duel.ratio(1) <= limit) return duel.ratio(1);
  while (duel.rounds() < 9) duel.run_round();
  return duel.ratio(1);
}

}  // namespace histocl::tune
