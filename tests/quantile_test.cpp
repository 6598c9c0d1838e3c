#include "support/ordering.hpp"

namespace {

std::vector<double> percentiles() {
  std::vector<double> shares;
  for (int k = 100; k >= 0; --k) shares.push_back(k / 100.0);
  return shares;
}

}  // namespace

TEST_CASE_METHOD(on_device, "quantiles are exact with counters in local and in global memory",
                 "[quantile]") {
  const std::string policy =
      GENERATE("", "count_if.strategy=work_group,count_if.work_group_size=64",
               "count_if.strategy=work_group,count_if.work_group_size=64,quantile.digit_bits=11");
  for (const spread kind : {spread::uniform, spread::hot, spread::constant, spread::sorted}) {
    const sample_set samples = sample_set::of(unit_floats(100002, kind));
    CAPTURE(policy, kind);
    check_quantiles(hc::find_quantiles(runtime, samples.upload(runtime),
                                       hc::at_shares(percentiles()), queue, {policy}),
                    samples, {0, 100002}, percentiles());
  }
}

TEST_CASE_METHOD(on_device, "host data goes through in chunks, whose segments may span several",
                 "[quantile]") {
  const std::vector<std::int64_t> values = random_integers<std::int64_t>(9000);
  const counts offsets = {5, 5, 6, 4000, 4001, 8990};
  const hc::dataset data = hc::dataset(hc::host_view(values)).segmented(hc::host_view(offsets));
  check_quantiles(hc::find_quantiles(runtime, data, hc::at_shares(percentiles()), queue,
                                     {.policy = "fp64=off", .chunk_bytes = 10000}),
                  sample_set::of(values), offsets, percentiles());
}

TEST_CASE_METHOD(on_device, "the device interpolates as the host does", "[quantile]") {
  const hc::view values = upload<float>({4, 1, 99, 2, std::nanf(""), -HUGE_VALF, 3, HUGE_VALF, 0});
  const hc::dataset data =
      hc::dataset(values).where("x != 99").segmented(upload<int>({0, 4, 5, 8}));
  const hc::quantile_list wanted = hc::at_shares({0.75, 0.125, 0.5});
  const std::vector<std::string> expected = {"3",   "1.25", "2",    "nan", "nan",
                                             "nan", "inf",  "-inf", "3"};
  const std::vector<double> on_host = hc::find_quantiles(runtime, data, wanted, queue).values;
  CHECK(spelled(std::vector<real>(on_host.begin(), on_host.end())) == expected);

  auto plan = hc::plan_quantiles(
      runtime, data, wanted,
      {.value_type = has_fp64() ? hc::scalar_type::float64 : hc::scalar_type::float32});
  const hc::quantile_output output = plan.make_output();
  hc::check_status(output.status, queue, plan.enqueue(queue, data, output));
  const hc::dataset bad =
      hc::dataset(values).where("x != 99").segmented(upload<int>({0, 4, 5, 10}));
  CHECK_REFUSED(hc::status_error, "(status 4)",
                hc::check_status(output.status, queue, plan.enqueue(queue, bad, output)));
  CHECK(spelled(hc::detail::download_numbers(output.values, queue)) == expected);

  plan.rebind(hc::at_ranks({1, 0, 50}));
  plan.enqueue(queue, data, output);
  CHECK(hc::download<float>(output.lower.slice(0, 3), queue) == std::vector<float>{2, 1, 4});
  CHECK_REFUSED(hc::argument_error, "has 3 quantiles, not 1", plan.rebind(hc::at_ranks({1})));
}

TEST_CASE_METHOD(on_device, "equal-frequency bins hold equally many samples", "[quantile]") {
  const hc::view samples = upload(random_integers<std::uint64_t>(7000));
  const hc::axis bins = hc::equal_frequency(runtime, samples, 7, queue);
  CHECK(hc::histogram(runtime, samples, bins, queue).counts == counts(7, 1000));
  CHECK_REFUSED(hc::argument_error, "no samples",
                hc::equal_frequency(runtime, samples.slice(0, 0), 7, queue));
}

TEST_CASE_METHOD(on_device, "equal-frequency bins are for all segments together", "[quantile]") {
  const std::vector<std::uint64_t> values = {0, 5, 1, 4, 2, 3, 98, 99}, offsets = {1, 3, 3, 6};
  const auto edges_of = [&](const hc::dataset& data) {
    return hc::equal_frequency(runtime, data, 2, queue).edges(hc::scalar_type::uint64);
  };
  using numbers = std::vector<hc::number>;
  CHECK(edges_of(hc::dataset(upload(values)).in_rows(4)) == numbers{0, 4, 99});
  CHECK(edges_of(hc::dataset(upload(values)).segmented(upload(offsets))) == numbers{1, 3, 5});
  CHECK(edges_of(hc::dataset(hc::host_view(values)).segmented(hc::host_view(offsets))) ==
        numbers{1, 3, 5});
  const hc::view decreasing = upload<std::uint64_t>({1, 5, 3, 6});
  CHECK_THROWS_AS(edges_of(hc::dataset(upload(values)).segmented(decreasing)), hc::status_error);
}

TEST_CASE_METHOD(on_device, "wrong quantiles are refused", "[quantile]") {
  const hc::view values = upload<float>({1});
  const hc::quantile_list median = hc::at_shares({0.5});
  CHECK_REFUSED(hc::argument_error, "(1.5) must be from 0 to 1", hc::at_shares({1.5}));
  CHECK_REFUSED(hc::argument_error, "quantiles, not 0", hc::at_ranks({}));
  CHECK_REFUSED(hc::argument_error, "takes no weights",
                hc::plan_quantiles(runtime, hc::dataset(values).weighted(values), median));
  CHECK_REFUSED(
      hc::argument_error, "float32 or float64",
      hc::plan_quantiles(runtime, values, median, {.value_type = hc::scalar_type::int32}));
  CHECK_REFUSED(hc::unsupported_error, "double precision",
                hc::plan_quantiles(runtime, values, median,
                                   {.value_type = hc::scalar_type::float64, .policy = "fp64=off"}));
}
