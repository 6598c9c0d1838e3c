#include "support/binning.hpp"

namespace {

const std::vector<std::string> reduce_policies = {
    "reduce.strategy=per_core",
    "reduce.strategy=work_group,reduce.work_group_size=16,reduce.items_per_work_item=3"};

}  // namespace

TEST_CASE_METHOD(on_device, "one grouping gathers and reduces many arrays", "[lists]") {
  const std::string policy = GENERATE(from_range(reduce_policies));
  const hc::view keys = upload<int>({2, 0, 9, 2, 2, 0});
  auto grouping = hc::plan_grouping(runtime, keys, hc::integer(0, 4));
  const hc::groups groups = grouping.make_output();
  grouping.enqueue(queue, keys, groups);

  const hc::view numbers = upload<std::int16_t>({5, -7, 100, 30000, 30000, 1});
  const guarded gathered(*this, hc::scalar_type::int16, 6);
  hc::gather(runtime, numbers, groups, gathered.view(), queue, {policy});
  gathered.check({static_cast<std::uint64_t>(-7), 1, 5, 30000, 30000});

  const auto reduced = [&](const hc::input& values, const hc::reduce_rule& rule) {
    auto plan = hc::plan_reduce(runtime, values, groups, rule, {.policy = policy});
    const hc::list_output output = plan.make_output();
    hc::check_status(output.status, queue, plan.enqueue(queue, values, groups, output));
    return hc::detail::download_numbers(output.values, queue);
  };
  using results = std::vector<hc::number>;
  CHECK(reduced(numbers, hc::sums()) == results{-6, 0, 60005, 0});
  CHECK(reduced(numbers, hc::minima()) == results{-7, INT32_MAX, 5, INT32_MAX});
  const results highest = reduced(upload<float>({1, 2, 99, std::nanf(""), 4, -3}), hc::maxima());
  CHECK(results{highest[0], highest[1]} == results{2, -HUGE_VAL});
  CHECK(std::isnan(highest[2].to_double()));
}

TEST_CASE_METHOD(on_device, "a reduction keeps each list's order, however the lists are spread",
                 "[lists]") {
  const std::string policy = GENERATE(from_range(reduce_policies));
  // Composes maps x -> m * x + c, with m in the high half, which doesn't commute.
  const auto compose = [](std::uint64_t a, std::uint64_t b) {
    return (a >> 32) * (b >> 32) << 32 | static_cast<std::uint32_t>(a * (b >> 32) + b);
  };
  const hc::reduce_rule rule = hc::reduction(
      std::uint64_t{1} << 32, "(a >> 32) * (b >> 32) << 32 | (uint)(a * (b >> 32) + b)");
  counts values = random_integers<std::uint64_t>(999);
  for (std::uint64_t& value : values) value |= std::uint64_t{1} << 32;
  const std::vector<std::int32_t> items = random_integers<std::int32_t>(50000, values.size());
  const auto lists_at = [&](const counts& offsets) {
    return hc::bin_lists(upload(offsets), upload(items));
  };
  auto plan = hc::plan_reduce(runtime, upload(values), lists_at({0}), rule,
                              {.max_bins = 20000, .policy = policy});

  counts many = random_integers<std::uint64_t>(20001, 50001);
  std::ranges::sort(many);
  counts lopsided = random_integers<std::uint64_t>(300, 5000);
  std::ranges::sort(lopsided);
  for (std::size_t k = 100; k < lopsided.size(); ++k) lopsided[k] += 45000;
  for (const counts& offsets :
       {many, lopsided, counts{0, 48, 48, 96, 50000}, counts{7, 7, 7}, counts{0}}) {
    CAPTURE(policy, offsets.size());
    counts expected(offsets.size() - 1, std::uint64_t{1} << 32);
    for (std::size_t bin = 0; bin < expected.size(); ++bin) {
      for (std::uint64_t k = offsets[bin]; k < offsets[bin + 1]; ++k)
        expected[bin] = compose(expected[bin], values[items[k]]);
    }
    const guarded output(*this, hc::scalar_type::uint64, expected.size());
    plan.enqueue(queue, upload(values), lists_at(offsets), {output.view()});
    output.check(expected);
  }
}

TEST_CASE_METHOD(on_device, "coefficients split a pixel over bins, to the same bits each time",
                 "[lists]") {
  const std::string policy = GENERATE(from_range(reduce_policies));
  const hc::view sums = hc::allocate(runtime, hc::scalar_type::float32, 2);
  const hc::bin_lists split(upload<int>({0, 2, 4}), upload<int>({0, 1, 1, 2}),
                            upload<float>({1, 0.25F, 0.75F, 1}));
  hc::reduce(runtime, upload<std::uint16_t>({10, 8, 1}), split, sums, hc::sums(), queue, {policy});
  CHECK(hc::download<float>(sums, queue) == std::vector<float>{12, 7});

  std::vector<float> factors = unit_floats(20000);
  factors[10000] = 1;
  const std::vector<std::uint16_t> pixels = random_integers<std::uint16_t>(500);
  const std::vector<int> items = random_integers<int>(20000, 500);
  const hc::bin_lists long_lists(upload<int>({0, 19000, 20000}), upload(items), upload(factors));
  const auto run = [&] {
    hc::reduce(runtime, upload(pixels), long_lists, sums, hc::sums(), queue, {policy});
    return hc::download<float>(sums, queue);
  };
  const std::vector<float> first = run();
  double exact = 0;
  for (std::size_t k = 0; k < 19000; ++k) exact += double{factors[k]} * pixels[items[k]];
  CHECK(std::fabs(first[0] / exact - 1) < 1e-4);
  for (int again = 0; again < 3; ++again) CHECK(run() == first);
}

TEST_CASE_METHOD(on_device, "a reduction keeps the sign of either factor", "[lists]") {
  const hc::view values = upload<int>({-5, 3});
  const hc::bin_lists lists(upload<int>({0, 2}), upload<int>({0, 1}), upload<std::uint8_t>({2, 1}));
  auto plan = hc::plan_reduce(runtime, values, lists, hc::minima());
  const hc::list_output output = plan.make_output();
  CHECK(hc::download<int>(output.values, queue, plan.enqueue(queue, values, lists, output)) ==
        std::vector{-10});
  CHECK_REFUSED(hc::argument_error, "(uint64) can't hold the input (int32)",
                hc::plan_reduce(runtime, values, lists, hc::sums(),
                                {.output_type = hc::scalar_type::uint64}));
}

TEST_CASE_METHOD(on_device, "bad lists are reported and stay in bounds", "[lists]") {
  const std::string policy = GENERATE(from_range(reduce_policies));
  const hc::view values = upload<int>({1, 2});
  const guarded output(*this, hc::scalar_type::int32, 2);
  const hc::bin_lists decreasing(upload<int>({0, 2, 1}), upload<int>({0, 1}));
  const hc::bin_lists outside(upload<int>({0, 1, 2}), upload<int>({-1, 2}));
  const auto sum = [&](const hc::bin_lists& lists) {
    hc::reduce(runtime, values, lists, output.view(), hc::sums(), queue, {policy});
  };
  const auto gather = [&](const hc::bin_lists& lists) {
    hc::gather(runtime, values, lists, output.view(), queue, {policy});
  };
  CHECK_REFUSED(hc::status_error, "offsets decrease", sum(decreasing));
  CHECK_REFUSED(hc::status_error, "offsets decrease", gather(decreasing));
  CHECK_REFUSED(hc::status_error, "an index is outside", gather(outside));
  output.check({});
  CHECK_REFUSED(hc::status_error, "an index is outside", sum(outside));
  CHECK_REFUSED(hc::argument_error, "can't hold the input (float32)",
                sum({outside.offsets, outside.items, upload<float>({1, 1})}));
  CHECK_REFUSED(hc::argument_error, "coefficients must have 2 items, not 1",
                sum({outside.offsets, outside.items, upload<int>({1})}));
}
