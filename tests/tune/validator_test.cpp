#include <cmath>

#include <common/selection.hpp>
#include <tune/device_runner.hpp>
#include <tune/session.hpp>

#include "support/device.hpp"

namespace validator_test {

namespace tune = histocl::tune;

/// Candidates with these keys are sabotaged. They share the defaults' programs.
const tune::settings skips_a_sample = {{"count.scratch_kib", "1000"}};
const tune::settings does_nothing = {{"count.scratch_kib", "2000"}};

tune::any_plan sabotaged_plan(const hc::runtime& owner, const tune::plan_request& request) {
  tune::any_plan plan = tune::make_plan(owner, request);
  if (request.candidate == does_nothing) plan.enqueue = [](auto&&...) {};
  if (request.candidate == skips_a_sample) {
    plan.enqueue = [honest = plan.enqueue](cl_command_queue queue, const hc::view& samples,
                                           const std::vector<hc::view>& outputs) {
      honest(queue, samples.slice(0, samples.size() - 1), outputs);
    };
  }
  return plan;
}

TEST_CASE_METHOD(on_device, "a wrong candidate is rejected", "[tuner]") {
  std::vector<float> values(5003);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i * 37 % 513);
  values[1] = NAN;
  values[2] = -INFINITY;
  values.back() = 512;
  tune::testbed bed(device, {}, sabotaged_plan);
  bed.set_input(tune::copy_samples(hc::scalar_type::float32,
                                   {reinterpret_cast<const char*>(values.data()), 4 * 5003UL}));

  // Three periods, so that the reference must repeat them as the device's copy does.
  const auto all = tune::input_workloads(hc::scalar_type::float32, 3 * values.size());
  for (const tune::workload& work :
       hc::tools::select(all, {"256", "scan", "count_if"}, "workload")) {
    CAPTURE(work.name);
    const std::unique_ptr<tune::runner> runner = make_device_runner(bed, work);
    CHECK(runner->check({}, 0).result == tune::outcome::right);
    CHECK(runner->check(does_nothing, 0).result == tune::outcome::wrong);
    CHECK(runner->check(skips_a_sample, 0).result == tune::outcome::wrong);
  }

  std::vector<tune::tuning_job> jobs = {{all.front()}};
  tune::run_session(jobs,
                    {.suggested = does_nothing,
                     .make_runner = [&](const auto& work) { return make_device_runner(bed, work); },
                     .may_go_on = [&](const auto&) { return jobs[0].candidates.empty(); },
                     .save = [](const auto&, const auto& state) { CHECK(state.leader.empty()); }});
  CHECK(jobs[0].candidates.at(0).result == tune::outcome::wrong);
}

TEST_CASE_METHOD(on_device, "every kind of grouping is checked against the host", "[tuner]") {
  const auto [operation, sample_bytes] =
      GENERATE(std::pair("unordered_grouping", 4U), std::pair("segmented_grouping", 4U),
               std::pair("moving_grouping", 1U), std::pair("cell_grouping", 4U));
  CAPTURE(operation);
  const auto last_is_spoilt = [](const hc::runtime& owner, const tune::plan_request& request) {
    tune::any_plan plan = tune::make_plan(owner, request);
    if (request.candidate.empty()) return plan;
    plan.enqueue = [honest = plan.enqueue](cl_command_queue queue, const hc::view& samples,
                                           const std::vector<hc::view>& outputs) {
      honest(queue, samples, outputs);
      const cl_uint wrong = 0x12345678;
      clEnqueueWriteBuffer(queue, outputs.back().buffer().get(), CL_TRUE, 400, sizeof wrong, &wrong,
                           0, nullptr, nullptr);
    };
    return plan;
  };
  tune::testbed bed(device, {}, last_is_spoilt);
  const std::unique_ptr<tune::runner> runner =
      make_device_runner(bed, tune::workload_like({operation, sample_bytes, 130, 30001}, 1 << 24));
  for (std::size_t trial = 0; trial < runner->trials().size(); ++trial) {
    const tune::verdict found = runner->check({}, trial);
    CAPTURE(trial, found.reason);
    CHECK(found.is_right());
  }
  CHECK(runner->check({{"fill.table_kib", "1000"}}, 0).result == tune::outcome::wrong);
}

TEST_CASE_METHOD(on_device, "the runner tells refusals, failed builds and idle keys", "[tuner]") {
  tune::testbed bed(device, {.on_build = [](std::string_view source) {
                      if (source.find("count_direct.cl") != std::string_view::npos)
                        throw hc::build_error("this device", "",
                                              "a note\nerror: out of registers\n", "");
                    }});
  const std::unique_ptr<tune::runner> runner = make_device_runner(
      bed,
      hc::tools::select(tune::standard_workloads(1 << 24, true), {"f32-8192"}, "workload").front());
  const hc::policy too_large = "count.strategy=per_core,count.copies=32,count.scratch_kib=64";
  CHECK(runner->check(too_large.values(), 0).result == tune::outcome::refused);
  const tune::verdict failed = runner->check({{"count.strategy", "direct"}}, 0);
  CHECK(failed.result == tune::outcome::build_failed);
  CHECK(failed.reason == "error: out of registers");

  const tune::settings in_use = runner->check({}, 0).in_use;
  const std::size_t builds = bed.owner().programs_built();
  CHECK(runner->resolves_to({{"count.strategy", in_use.at("count.strategy")}}, in_use));
  CHECK(!runner->resolves_to({{"count.shares", "stealing"}}, in_use));
  CHECK(bed.owner().programs_built() == builds);
}

}  // namespace validator_test
