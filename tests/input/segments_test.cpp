#include "support/scenario.hpp"

TEST_CASE_METHOD(on_device, "every strategy counts long, short and empty segments", "[segments]") {
  const std::string strategy = GENERATE(from_range(each_strategy));
  const std::string policy =
      strategy + GENERATE("", ",count.shares=stealing,count.counters=blended");
  const std::vector<float> samples = unit_floats(120000, spread::hot);
  const hc::view values = upload(samples);
  const auto batch_of = [&](const counts& offsets) {
    return hc::dataset(values).segmented(upload(offsets));
  };
  auto plan = hc::plan_histogram(runtime, batch_of({0}), hc::regular(1, 0, 1),
                                 {.max_bins = 50, .max_segments = 3000, .policy = policy});

  counts many = random_integers<std::uint64_t>(3001, 120001);
  std::ranges::sort(many);
  counts lopsided(2000, 5);
  lopsided.resize(3001, 119000);
  for (const counts& offsets : {many, lopsided, counts{0, 120000}, counts{7, 7}, counts{9},
                                counts{0, 1, 60000, 60000, 119999}}) {
    for (const std::int64_t bins : {50, 1}) {
      CAPTURE(policy, offsets.size(), bins);
      const table_of_values expected{{sample_set::of(samples)},
                                     {{bins, 0, 1}},
                                     1,
                                     std::vector(samples.size(), true),
                                     {},
                                     offsets};
      counts once;
      for (const auto& items : expected.bins()) once.push_back(items.size());
      plan.rebind(hc::regular(bins, 0, 1));
      const guarded output(*this, hc::scalar_type::uint32, once.size());
      plan.enqueue(queue, batch_of(offsets), {output.view()});
      output.check(once);
      plan.accumulate(queue, batch_of(offsets), {output.view()});
      for (std::uint64_t& count : once) count *= 2;
      output.check(once);
    }
  }
}

TEST_CASE_METHOD(on_device, "equal rows, of raw bytes and in slices too", "[segments]") {
  const std::string policy = GENERATE(from_range(each_strategy));
  check_scenario(*this, {.width = 9001,
                         .height = 3,
                         .layout = placed::interleaved,
                         .channels = 2,
                         .types = {hc::scalar_type::int8},
                         .segments = batch::rows,
                         .policy = policy});
  check_scenario(*this, {.width = 13,
                         .height = 500,
                         .bins = 100,
                         .segments = batch::rows,
                         .policy = policy + ",count.slice_bins=30"});
}

TEST_CASE_METHOD(on_device, "a batch has a dimension for its segments", "[segments]") {
  const hc::dataset data = upload<int>({0, 1, 1, 1});
  const auto result = hc::histogram(runtime, data.segmented(upload<std::uint8_t>({1, 1, 3})),
                                    hc::integer(0, 2), queue);
  CHECK(result.shape == std::vector<std::size_t>{2, 2});
  CHECK(result.counts == counts{0, 0, 0, 2});
  CHECK(result.dropped == 2);
  CHECK(hc::histogram(runtime, data.in_rows(1), hc::integer(0, 2), queue).shape ==
        std::vector<std::size_t>{1, 2});
}

TEST_CASE_METHOD(on_device, "bad offsets are reported, and nothing else is written", "[segments]") {
  const hc::view values = upload<std::int32_t>({0, 1, 2, 3});
  const hc::dataset plain = values;
  const int kind = GENERATE(0, 1, 2);
  const hc::dataset data = kind == 0 ? plain : kind == 1 ? plain.weighted(values) : plain.sorted();
  auto plan = hc::plan_histogram(runtime, data.segmented(upload<int>({0})), hc::integer(0, 4),
                                 {.max_segments = 5000});
  std::vector<int> late(5001, 4);
  late[4500] = 3;
  for (const std::vector<int>& offsets : {late, {0, 3, 2, 4}, {-1, 2}, {0, 5}, {5}}) {
    CAPTURE(kind, offsets.size());
    const guarded counted(*this, hc::scalar_type::uint32, 20000);
    const guarded sums(*this, hc::scalar_type::int64, 20000);
    hc::histogram_output output{counted.view(), upload<std::uint32_t>({0})};
    if (kind == 1) output.weights.emplace_back()[hc::statistic::sum] = sums.view();
    plan.enqueue(queue, data.segmented(upload(offsets)), output);
    CHECK_REFUSED(hc::status_error, "offsets decrease or lie outside",
                  hc::check_status(output.status, queue));
    counted.check({});
    sums.check({});
    plan.enqueue(queue, data.segmented(upload<int>({0, 4})), output);
    CHECK_NOTHROW(hc::check_status(output.status, queue));
  }
}
