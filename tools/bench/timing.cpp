#include <bench/timing.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

namespace histocl::bench {
namespace {

constexpr int turns = 7;
constexpr double slow_milliseconds = 3;

double time_once(const trial& work) {
  const auto start = std::chrono::steady_clock::now();
  work.run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Adds one slow run to `times`, or several quick ones.
void take_turn(const trial& work, std::vector<double>& times, bool follows_another) {
  const double first = time_once(work);
  const double usual = times.empty() ? first : std::ranges::min(times);
  if (usual >= slow_milliseconds) return times.push_back(first);
  // After another trial's turn the cores and caches are cold, which costs quick runs up to 20%.
  for (double spent = first; follows_another && spent < slow_milliseconds;)
    spent += time_once(work);
  for (int run = 0; run < (usual < 0.1 ? 29 : 3); ++run) times.push_back(time_once(work));
}

}  // namespace

std::vector<double> median_milliseconds(const std::vector<trial>& trials) {
  std::vector<std::vector<double>> times(trials.size());
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t k = 0; k < trials.size(); ++k) {
      take_turn(trials[k], times[k], trials.size() > 1);
      if (trials[k].leaves_threads_spinning)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[each.size() / 2]);
  }
  return medians;
}

}  // namespace histocl::bench
