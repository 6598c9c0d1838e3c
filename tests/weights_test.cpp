#include "support/scenario.hpp"

using hc::statistic;

namespace {

/// Without doubles, the default for so few bins would be exact.
hc::accumulation inexact_under(const std::string& policy) {
  return policy.find("fp64=off") == policy.npos ? hc::accumulation::automatic
                                                : hc::accumulation::compensated;
}

}  // namespace

TEST_CASE_METHOD(on_device, "every strategy keeps every statistic", "[weights]") {
  const std::string policy = GENERATE(from_range(each_strategy));
  const std::string device_kind = GENERATE("", ",fp64=off,atomics64=off,inline_ptx=off");
  check_scenario(*this, {.weight_types = {hc::scalar_type::float32, hc::scalar_type::int16},
                         .weighting = {all_statistics, inexact_under(device_kind)},
                         .policy = policy + device_kind});
}

TEST_CASE_METHOD(on_device, "eight weight columns go in one pass", "[weights]") {
  using enum hc::scalar_type;
  check_scenario(*this,
                 {.weight_types = {float16, uint8, float64, int64, uint64, float32, int8, uint32}});
  check_scenario(*this, {.layout = placed::interleaved,
                         .channels = 20,
                         .types = {uint8},
                         .weight_types = {float32, float32},
                         .policy = each_strategy[1]});
}

TEST_CASE_METHOD(on_device, "by default 1e8 swallows no ones, and they don't stall at 2^24",
                 "[weights]") {
  const std::string strategy = GENERATE(from_range(each_strategy));
  const std::string policy =
      strategy + GENERATE("", ",fp64=off,atomics64=off,count.merge_runs=off");
  CAPTURE(policy);
  const hc::weight_options options{.accumulation = inexact_under(policy)};
  std::vector<float> weights(1001, 1);
  weights[0] = 1e8F;
  CHECK(in_one_bin(*this, weights, options, policy)[statistic::sum].at(0) == 100001000);
  weights.assign((1 << 24) + 1, 1);
  CHECK(in_one_bin(*this, weights, options, policy)[statistic::sum].at(0) == (1 << 24) + 1);
}

TEST_CASE_METHOD(on_device, "atomic additions of floats keep denormals", "[weights]") {
  const std::string policy = GENERATE("count.strategy=direct", "count.strategy=work_group");
  const auto kind = GENERATE(hc::accumulation::float32, hc::accumulation::compensated);
  const std::vector<float> weights(1000, 0x1p-140F);
  const hc::number sum =
      in_one_bin(*this, weights, {.accumulation = kind}, policy)[statistic::sum].at(0);
  CHECK((sum == 1000 * 0x1p-140 || !has_denormals()));
}

TEST_CASE_METHOD(on_device, "the caller picks the accumulation and the output type", "[weights]") {
  const std::vector<float> weights = {1e8F, 1, 1, 1};
  const auto sum = [&](hc::accumulation kind, hc::scalar_type output) {
    return in_one_bin(*this, weights, {.accumulation = kind, .output_type = output})[statistic::sum]
        .at(0);
  };
  CHECK(sum(hc::accumulation::float32, hc::scalar_type::float64) == 1e8);
  CHECK(sum(hc::accumulation::compensated, hc::scalar_type::float64) == 1e8 + 3);
  CHECK(sum(hc::accumulation::compensated, hc::scalar_type::float32) == 1e8);
  CHECK_REFUSED(
      hc::unsupported_error, "float64 accumulation needs",
      in_one_bin(*this, weights, {.accumulation = hc::accumulation::float64}, "atomics64=off"));
  CHECK_REFUSED(hc::unsupported_error, "the maximum of int64 weights needs 64-bit atomics",
                in_one_bin<std::int64_t>(*this, {1}, {{statistic::maximum}}, "atomics64=off"));
}

TEST_CASE_METHOD(on_device, "doubles go in and come out on a device without fp64", "[weights]") {
  const hc::weight_options options{
      .accumulation = GENERATE(hc::accumulation::compensated, hc::accumulation::exact)};
  for (const double weight :
       {0.0, 1 + 0x1p-40, -0x1.ffffffffffp100, 0x1.00001p-90, HUGE_VAL, -HUGE_VAL}) {
    CHECK(in_one_bin<double>(*this, {weight}, options, "fp64=off")[statistic::sum].at(0) == weight);
  }
  CHECK(std::isnan(
      in_one_bin<double>(*this, {HUGE_VAL, -HUGE_VAL}, options, "fp64=off")[statistic::sum]
          .at(0)
          .to_double()));
}

TEST_CASE_METHOD(on_device, "integer sums are exact, and reported if they leave 64 bits",
                 "[weights]") {
  const std::string policy = GENERATE(from_range(each_strategy)) + ",atomics64=off";
  CAPTURE(policy);
  using limits = std::numeric_limits<std::int64_t>;
  const auto total = [&](const std::vector<std::int64_t>& weights, statistic kind) {
    return in_one_bin(*this, weights, {{kind}}, policy)[kind].at(0);
  };
  std::vector<std::int64_t> weights(50000, limits::max());
  weights.resize(100000, -limits::max());
  weights.push_back(-(std::int64_t{1} << 60) - 1);
  CHECK(total(weights, statistic::sum) == weights.back());
  CHECK(total({limits::min() + 1, -1}, statistic::sum) == limits::min());
  CHECK(total({-4294967295, 3}, statistic::sum_of_squares) == 18446744065119617034U);
  CHECK_REFUSED(hc::status_error, "does not fit", total({limits::max(), 1}, statistic::sum));
  CHECK_REFUSED(hc::status_error, "does not fit", total({limits::min(), -1}, statistic::sum));
  CHECK_REFUSED(hc::status_error, "does not fit", total({4294967296}, statistic::sum_of_squares));
}

TEST_CASE_METHOD(on_device, "a large mean doesn't cancel a small variance", "[weights]") {
  const std::string policy = GENERATE(as<std::string>(), each_strategy[0], each_strategy[1],
                                      each_strategy[1] + ",fp64=off");
  std::vector<double> weights(30000);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = 1e9 + static_cast<double>(i % 3);
  const hc::weight_result found =
      in_one_bin(*this, weights, {{statistic::variance}, inexact_under(policy)}, policy);
  CAPTURE(policy);
  CHECK(std::fabs(found[statistic::variance].at(0).to_double() - 2.0 / 3) < 1e-9);
  CHECK(std::fabs(found[statistic::mean].at(0).to_double() - (1e9 + 1)) < 1e-3);
}

TEST_CASE_METHOD(on_device, "a NaN weight shows in every statistic of its bin alone", "[weights]") {
  const hc::dataset data =
      hc::dataset(upload<int>({0, 0, 1, 0}))
          .weighted(upload<float>({1, -std::nanf(""), -2, 3}), {all_statistics});
  const hc::weight_result found =
      hc::histogram(runtime, data, hc::integer(0, 2), queue).weights.at(0);
  const std::array expected = {-2, 4, -2, 0, -2, -2};
  for (std::size_t k = 0; k < expected.size(); ++k) {
    CHECK(std::isnan(found[hc::statistics.at(k)].at(0).to_double()));
    CHECK(found[hc::statistics.at(k)].at(1) == expected.at(k));
  }
}

TEST_CASE_METHOD(on_device, "totals that pass the scratch cap are taken in several passes",
                 "[weights]") {
  const std::string policy = GENERATE(from_range(each_strategy)) + ",count.scratch_kib=64";
  const scenario wide{.bins = 9000, .weight_types = {hc::scalar_type::float32}, .policy = policy};
  scenario tall = wide;
  tall.bins = 100;
  tall.segments = batch::ragged;
  for (const scenario& given : {wide, tall}) {
    const scenario_run run(*this, given);
    run.check();
    CHECK(hc::plan_histogram(runtime, run.data(), run.axes(), {.policy = policy}).scratch_bytes() <=
          64 << 10);
  }
}

TEST_CASE_METHOD(on_device, "scratch stays under 256 MiB at any bin count", "[weights]") {
  const hc::view values = upload<std::int32_t>({1});
  const hc::dataset weighted = hc::dataset(values).weighted(values, {all_statistics});
  for (const hc::dataset& data : {hc::dataset(values), weighted}) {
    for (const int bits : {24, 28}) {
      CHECK(hc::plan_histogram(runtime, data, hc::integer(0, 1 << bits),
                               {.max_items = 1U << 31, .scratch = hc::scratch_owner::caller})
                .scratch_bytes() <= 256 << 20);
    }
  }
}

TEST_CASE_METHOD(on_device, "accumulate adds to an existing histogram", "[weights]") {
  const hc::weight_options options{all_statistics};
  const hc::view keys = upload<int>({0, 1, 0, 2, 0});
  const hc::view weights = upload<std::int32_t>({7, -4, -1, 5, 3});
  const auto part = [&](std::size_t first, std::size_t size) {
    return hc::dataset(keys.slice(first, size)).weighted(weights.slice(first, size), options);
  };
  auto plan = hc::plan_histogram(runtime, part(0, 5), hc::integer(0, 3));
  const hc::histogram_output output = plan.make_output();
  plan.accumulate(queue, part(0, 2), output);
  plan.accumulate(queue, part(2, 3), output);
  const auto read = [&](statistic kind) {
    return hc::detail::download_numbers(output.weights[0][kind], queue);
  };
  using numbers = std::vector<hc::number>;
  CHECK(integers(output.counts) == counts{3, 1, 1});
  CHECK(read(statistic::sum) == numbers{9, -4, 5});
  CHECK(read(statistic::sum_of_squares) == numbers{59, 16, 25});
  CHECK(read(statistic::minimum) == numbers{-1, -4, 5});
  CHECK(read(statistic::maximum) == numbers{7, -4, 5});
  CHECK(std::fabs(read(statistic::mean)[0].to_double() - 3) < 1e-12);
  CHECK(std::fabs(read(statistic::variance)[0].to_double() - 32.0 / 3) < 1e-12);
  CHECK_REFUSED(hc::argument_error, "must have 1 weight columns, not 0",
                plan.enqueue(queue, part(0, 5), {output.counts}));
}
