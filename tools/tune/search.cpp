#include <tune/search.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <tune/contest.hpp>

namespace histocl::tune {
namespace {

// By chance, an equal wins the heat one time in 16, and then the final one time in 51.
constexpr std::size_t heat_rounds = 7, final_rounds = 9;
/// Of a winner against the defaults, on any one trial.
constexpr double most_slowdown = 1.1;
/// Over the defaults, on the scored trials together.
constexpr double decisive_speedup = 1.5;
/// More than even a busy machine's noise.
constexpr double far_slower_ratio = 4;

std::string times_as_long(double ratio, const trial& input) {
  return detail::concat(std::round(100 * ratio) / 100, " times as long on ", input);
}

}  // namespace

verdict search::check(const settings& values) {
  verdict found;
  for (const std::size_t trial : trials_with(device_, trial_role::scored)) {
    found = device_.check(values, trial);
    if (!found.is_right()) break;
  }
  return found;
}

void search::resume(bool is_proven) {
  verdict found = check(state_.leader);
  if (!state_.leader.empty() && !(is_proven && found.is_right())) {
    if (found.is_right() && beats(device_, {}, state_.leader, final_rounds))
      found = {outcome::no_faster, "the defaults beat it"};
    log_.push_back({state_.leader, found.is_right() ? outcome::kept : found.result, found.reason});
    if (!found.is_right()) {
      state_ = {};
      found = check({});
    }
  }
  leader_in_use_ = found.in_use;
}

std::optional<move> search::next_move(const detail::device_limits& limits) const {
  for (const move& next : moves_from(leader_in_use_, limits, state_.passes > 0)) {
    if (!state_.tried.contains(next.name())) return next;
  }
  return std::nullopt;
}

void search::mark_tried(const move& next) {
  state_.tried.insert(next.name());
  // If it wins, the way back is known to be slower.
  state_.tried.insert(move{next.key, leader_in_use_.find(next.key->key)->second}.name());
}

outcome search::offer(settings candidate) {
  verdict found = screen(candidate);
  const settings in_use = found.in_use;
  if (found.is_right() && !beats(device_, candidate, state_.leader, heat_rounds))
    found = {outcome::no_faster};
  if (found.is_right()) {
    candidate = without_idle_keys(std::move(candidate), in_use);
    found = hold_finals(candidate);
  }
  log_.push_back({candidate, found.result, found.reason});
  if (found.result == outcome::won) {
    state_.leader = std::move(candidate);
    state_.speedup.reset();
    state_.over_floor.reset();
    state_.losses = 0;
    leader_in_use_ = in_use;
  } else if (found.result != outcome::refused && found.result != outcome::same) {
    ++state_.losses;
  }
  return found.result;
}

/// Trial by trial, so that a very slow candidate costs few runs.
verdict search::screen(const settings& candidate) {
  verdict found;
  for (const trial_role role : {trial_role::probe, trial_role::scored}) {
    for (const std::size_t trial : trials_with(device_, role)) {
      found = device_.check(candidate, trial);
      if (!found.is_right()) return found;
      const verdict leaders = device_.check(state_.leader, trial);
      if (!leaders.is_right()) continue;
      if (found.in_use == leaders.in_use && role == trial_role::scored) return {outcome::same};
      const double leaders_time = device_.milliseconds(state_.leader, trial);
      const auto ratio = [&] { return device_.milliseconds(candidate, trial) / leaders_time; };
      if (ratio() <= far_slower_ratio) continue;
      if (const double again = ratio(); again > far_slower_ratio)
        return {outcome::far_slower, times_as_long(again, device_.trials()[trial])};
    }
  }
  return found;
}

/// New measurements, since the best of many candidates has usually been lucky.
verdict search::hold_finals(const settings& finalist) {
  if (verdict found = check(finalist); !found.is_right()) return found;
  if (!beats(device_, finalist, state_.leader, final_rounds, true))
    return {outcome::no_faster, "it did not win again"};
  // Each end of the band takes two more programs. A launch that is far better needs no such proof.
  const bool is_launch =
      std::ranges::all_of(finalist, [](const auto& each) { return shapes_launch(each.first); });
  double log_gains = 0;
  for (std::size_t trial = 0; trial < device_.trials().size() && !finalist.empty(); ++trial) {
    const trial_role role = device_.trials()[trial].role;
    const bool is_decisive = is_launch && log_gains >= 0;
    if (role == trial_role::probe || (role == trial_role::band_end && is_decisive)) continue;
    if (verdict found = device_.check(finalist, trial); !found.is_right()) return found;
    if (!device_.check({}, trial).is_right()) continue;
    const double ratio = slowdown(device_, finalist, trial, most_slowdown);
    if (ratio > most_slowdown)
      return {outcome::uneven, times_as_long(ratio, device_.trials()[trial])};
    if (role == trial_role::scored) log_gains -= std::log(ratio * decisive_speedup);
  }
  return {outcome::won};
}

/// A key that is left to its default keeps following the bins, and the library's later releases.
settings search::without_idle_keys(settings candidate, const settings& in_use) {
  for (const auto& [key, value] : settings(candidate)) {
    settings fewer = candidate;
    fewer.erase(key);
    if (device_.resolves_to(fewer, in_use)) candidate = std::move(fewer);
  }
  return candidate;
}

}  // namespace histocl::tune
