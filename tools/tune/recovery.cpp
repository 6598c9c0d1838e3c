// Shows how near the tuner comes to the built-in tuning when it starts from poor defaults, as it
// may on a GPU that nobody has measured.

#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <numeric>
#include <utility>

#include <common/devices.hpp>
#include <common/selection.hpp>
#include <tune/contest.hpp>
#include <tune/device_runner.hpp>
#include <tune/session.hpp>

namespace histocl::tune {
namespace {

settings poor_defaults(bool is_cpu) {
  settings poor;
  for (const std::string stage : {"count", "count_if", "scan", "fill", "pieces"}) {
    if (is_cpu && stage != "pieces") poor[stage + ".strategy"] = "work_group";
    poor[stage + ".work_group_size"] = "64";
    poor[stage + ".items_per_work_item"] = "2";
    poor[stage + ".groups_per_compute_unit"] = "1";
  }
  return poor;
}

void run_recovery(double budget_seconds, const std::vector<std::string>& only) {
  const compute::device device = tools::select_device();
  session_setup setup{.limits = detail::query_limits(device.id())};
  settings handicap = poor_defaults(setup.limits.is_cpu);
  testbed bed(
      device, {.use_user_tuning = false}, [&](const runtime& owner, const plan_request& request) {
        settings keys = request.candidate;
        keys.insert(handicap.begin(), handicap.end());
        return make_plan(owner, {request.kind, request.set, request.samples, request.bins, keys});
      });
  std::vector<tuning_job> jobs;
  for (const workload& work : tools::select(bed.standard_workloads(), only, "workload"))
    jobs.push_back({work});

  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(budget_seconds);
  setup.make_runner = [&](const workload& work) { return make_device_runner(bed, work); };
  setup.may_go_on = [&](const workload&) { return std::chrono::steady_clock::now() < end; };
  setup.save = [](const workload&, const search_state&) {};
  run_session(jobs, setup);

  const settings poor = std::exchange(handicap, {});
  const detail::tuning_catalogue built_in =
      detail::load_tuning(device.id(), setup.limits, {.use_user_tuning = false});
  std::cout << setup.limits.name << ": time over the built-in tuning's, before and after\n";
  std::map<std::string, std::vector<double>> families;
  for (const tuning_job& job : jobs) {
    settings tuned = job.state ? job.state->leader : settings();
    tuned.insert(poor.begin(), poor.end());
    const std::vector entrants = {built_in_for(job.work, built_in).value_or(settings()), poor,
                                  tuned};
    const std::unique_ptr<runner> timer = make_device_runner(bed, job.work);
    contest all(*timer, entrants, trials_with(*timer, trial_role::scored));
    while (all.rounds() < 7) all.run_round();
    std::cout << job.work.name << ' ' << all.ratio(1) << ' ' << all.ratio(2) << '\n';
    families[job.work.key.operation].push_back(std::log(all.ratio(2)));
  }
  for (const auto& [name, logs] : families) {
    const double mean = std::reduce(logs.begin(), logs.end()) / static_cast<double>(logs.size());
    std::cout << "geometric mean of " << name << ' ' << std::exp(mean) << '\n';
  }
}

}  // namespace
}  // namespace histocl::tune

int main(int argc, char** argv) try {
  if (argc < 2) {
    std::cerr << "usage: histocl-recovery SECONDS [WORKLOAD...]\n";
    return 2;
  }
  histocl::tune::run_recovery(std::stod(argv[1]), {argv + 2, argv + argc});
} catch (const std::exception& fault) {
  std::cerr << "histocl-recovery: " << fault.what() << '\n';
  return 1;
}
