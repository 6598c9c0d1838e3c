// The search on a model of a GPU, where the budget is a number of programs.

#include <set>

#include <common/selection.hpp>
#include <tune/session.hpp>

#include "support/catch.hpp"

namespace launch_test {

namespace tune = histocl::tune;
using tune::settings;
using words = std::vector<std::string>;

const histocl::detail::device_limits gpu{.name = "", .max_work_group_size = 1024};

settings launch(int size, int groups, int items) {
  return {{"count.work_group_size", std::to_string(size)},
          {"count.groups_per_compute_unit", std::to_string(groups)},
          {"count.items_per_work_item", std::to_string(items)}};
}

struct model {
  settings defaults = launch(64, 1, 2);
  /// In units of the device's floor.
  double best = 1;
  /// Of any launch but the defaults'.
  double slowdown_at_ends = 1;
  std::set<std::tuple<std::string, std::size_t, std::size_t, settings>> programs;
  std::vector<tune::tuning_job> jobs;

  void run(const words& names, std::size_t most_programs, const settings& suggested = {});
};

/// The time falls as more loads are in flight.
class modelled_runner : public tune::runner {
 public:
  modelled_runner(model& device, const tune::workload& work)
      : device_(device), name_(work.name), trials_(trials_of(work)) {}

  const std::vector<tune::trial>& trials() const override { return trials_; }

  tune::verdict check(const settings& candidate, std::size_t trial) override {
    settings program = in_use(candidate);
    program.erase("count.groups_per_compute_unit");
    const tune::trial& planned = trials_[is_end(trial) ? trial : 0];
    device_.programs.emplace(name_, planned.bins, planned.items, program);
    return {.in_use = in_use(candidate)};
  }

  double milliseconds(const settings& candidate, std::size_t trial) override {
    const settings values = in_use(candidate);
    const auto number = [&](const std::string& key) {
      return std::stod(values.at("count." + key));
    };
    const double resident =
        std::min(number("work_group_size") * number("groups_per_compute_unit"), 2048.0);
    return device_.best * (1 + 1000 / (resident * number("items_per_work_item"))) *
           (is_end(trial) && !candidate.empty() ? device_.slowdown_at_ends : 1);
  }

  double floor_milliseconds() override { return 1; }

  bool resolves_to(const settings& candidate, const settings& values) override {
    return in_use(candidate) == values;
  }

 private:
  bool is_end(std::size_t trial) const { return trials_[trial].role == tune::trial_role::band_end; }

  settings in_use(settings candidate) const {
    candidate.insert(device_.defaults.begin(), device_.defaults.end());
    return candidate;
  }

  model& device_;
  std::string name_;
  std::vector<tune::trial> trials_;
};

void model::run(const words& names, std::size_t most_programs, const settings& suggested) {
  for (const auto& work :
       histocl::tools::select(tune::standard_workloads(1 << 28, false), names, "workload"))
    jobs.push_back({work});
  tune::run_session(
      jobs, {.limits = gpu,
             .suggested = suggested,
             .make_runner =
                 [&](const auto& work) { return std::make_unique<modelled_runner>(*this, work); },
             .may_go_on = [&](const auto&) { return programs.size() < most_programs; },
             .save = [](const auto&, const auto&) {}});
}

TEST_CASE_METHOD(model, "poor defaults cost under three programs a workload", "[tuner]") {
  // Workloads that stay far from their floor don't keep the others waiting.
  best = GENERATE(1, 10);
  run({"histogram"}, 30);
  REQUIRE(jobs.size() == 11);
  for (const tune::tuning_job& job : jobs) {
    CAPTURE(job.work.name);
    CHECK(job.times.value().tuned_ms < 1.05 * best);
  }
}

TEST_CASE_METHOD(model, "a workload near its floor takes no leap", "[tuner]") {
  defaults = launch(512, 4, 8);
  run({"histogram-f32-256-large"}, 2);
  for (const tune::candidate_record& each : jobs[0].candidates) CHECK(each.values.size() == 1);
  CHECK(jobs[0].candidates.size() == 3);
}

TEST_CASE_METHOD(model, "only a far better launch is spared the ends of its band", "[tuner]") {
  slowdown_at_ends = 20;
  settings with_copies = launch(1024, 2, 16);
  with_copies["count.copies"] = "2";
  const auto [suggested, result] =
      GENERATE_COPY(std::pair(launch(1024, 2, 16), "won"), std::pair(launch(64, 1, 3), "uneven"),
                    std::pair(with_copies, "uneven"));
  run({"histogram-f32-1024"}, 2, suggested);
  CHECK(to_string(jobs[0].candidates.at(0).result) == result);
}

TEST_CASE("leaps keep to the device and to the keys in use", "[tuner]") {
  settings in_use = launch(64, 1, 2);
  CHECK(tune::leaps_from(in_use, gpu, 1) == std::vector{launch(1024, 2, 16), launch(256, 8, 16)});
  CHECK(tune::leaps_from(in_use, {.name = "", .max_work_group_size = 384}, 1).front() ==
        launch(256, 8, 16));
  CHECK(tune::leaps_from(in_use, {.name = "", .is_cpu = true}, 1).empty());
  in_use = {{"scan.items_per_work_item", "3"}, {"scan.one_pass", "on"}};
  CHECK(tune::leaps_from(in_use, gpu, 1).front() == settings{{"scan.items_per_work_item", "15"}});
  in_use = {{"pieces.work_group_size", "64"}, {"pieces.groups_per_compute_unit", "4"}};
  CHECK(tune::leaps_from(in_use, gpu, 1).front() ==
        settings{{"pieces.work_group_size", "512"}, {"pieces.groups_per_compute_unit", "1"}});
  in_use = {{"pieces.items_per_work_item", "3"}};
  CHECK(tune::leaps_from(in_use, gpu, 1).back() == settings{{"pieces.items_per_work_item", "9"}});
  CHECK(tune::leaps_from(in_use, gpu, 1 << 20).back() ==
        settings{{"pieces.items_per_work_item", "18"}});
}

TEST_CASE("a GPU's first pass begins with what needs no program", "[tuner]") {
  const settings in_use = {{"count.strategy", "work_group"},
                           {"count.work_group_size", "1024"},
                           {"count.groups_per_compute_unit", "1"}};
  words names;
  const std::vector moves = tune::moves_from(in_use, gpu, false);
  for (const tune::move& each : moves) names.push_back(each.name());
  CHECK(names == words{"count.groups_per_compute_unit=2", "count.strategy=direct",
                       "count.work_group_size=512"});
  CHECK(std::ranges::count(tune::moves_from(in_use, gpu, true), "per_core", &tune::move::value) ==
        1);
  CHECK(moves.back().applied_to(launch(1024, 2, 8)) == launch(512, 4, 8));
}

}  // namespace launch_test
