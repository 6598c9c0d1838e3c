#include <numeric>

#include "support/binning.hpp"

namespace {

std::string in_groups(const char* keys) { return std::string("count.strategy=work_group,") + keys; }

std::string partition_into(const char* keys) {
  return std::string("count.strategy=direct,count.partition=on,") + keys;
}

const std::vector<std::string> count_policies = {
    "",
    "count.strategy=per_core,count.copies=1,count.groups_per_compute_unit=3",
    "count.strategy=per_core,count.copies=16",
    "count.strategy=per_core,count.low_bytes=on,count.copies=2",
    "count.strategy=per_core,count.shares=stealing",
    in_groups(""),
    in_groups("count.one_launch=off,count.windows=off,count.slice_bins=400"),
    in_groups("count.copies=4,count.slice_bins=300,count.work_group_size=64"),
    in_groups("count.load_bytes=8,count.items_per_work_item=7,count.work_group_size=2"),
    in_groups("count.load_pattern=blocked,count.merge_runs=on,count.cache_hint=streaming"),
    in_groups("count.counters=global,count.cache_hint=read_only,count.copies=2"),
    in_groups("count.counters=blended,count.shares=stealing,count.slice_bins=600,count.work_group_"
              "size=32"),
    in_groups(
        "count.counter_bits=4,count.slice_bins=401,count.shares=stealing,count.work_group_size=64"),
    partition_into("count.slice_bins=12,count.work_group_size=64,count.scratch_kib=256"),
    partition_into("count.slice_bins=128"),
    "count.strategy=direct",
    "count.strategy=direct,count.shares=stealing,count.merge_runs=off,count.work_group_size=32",
    "count.strategy=direct,count.cached_bins=1,count.load_bytes=1,count.work_group_size=32"};

}  // namespace

TEST_CASE_METHOD(on_device, "every strategy counts any length at any offset", "[count]") {
  const std::string policy = GENERATE(from_range(count_policies));
  auto plan = hc::plan_histogram(runtime, upload<float>({}), hc::regular(1000, 0, 1),
                                 {.max_items = 300000, .policy = policy});
  for (const std::size_t size : {0, 1, 2, 7, 255, 8193, 299990}) {
    for (const spread kind : {spread::uniform, spread::hot, spread::constant, spread::sorted}) {
      const auto offset = static_cast<std::size_t>(kind);
      const reference::axis bins{kind == spread::hot ? 3 : 1000, 0, 1};
      CAPTURE(policy, size, offset);
      std::vector<float> samples = unit_floats(size, kind);
      const reference::grouping expected = sample_set::of(samples).group(bins);
      samples.insert(samples.begin(), offset, 0.5F);
      samples.push_back(0.5F);
      plan.rebind(to_axis(bins));
      check_counts(*this, plan, upload(samples).slice(offset, size), expected);
    }
  }
}

TEST_CASE_METHOD(on_device, "each item is read once, wherever a step of loads ends", "[count]") {
  const std::string policy =
      in_groups("count.work_group_size=4,count.items_per_work_item=24,count.load_pattern=") +
      GENERATE("striped", "blocked");
  // With a bin for each item, one that is read twice can't stand in for another.
  constexpr std::size_t most = 190;
  std::vector<std::int32_t> numbers(most);
  std::iota(numbers.begin(), numbers.end(), 0);
  const hc::view all = upload(numbers);
  auto plan = hc::plan_histogram(runtime, all, hc::integer(0, most), {.policy = policy});
  const hc::histogram_output output = plan.make_output();
  for (std::size_t size = 0; size <= most; ++size) {
    CAPTURE(policy, size);
    std::vector<std::uint32_t> expected(size, 1);
    expected.resize(most);
    const auto counted = plan.enqueue(queue, all.slice(0, size), output);
    CHECK(hc::download<std::uint32_t>(output.counts, queue, counted) == expected);
  }
}

TEST_CASE_METHOD(on_device, "every strategy loads every width of sample", "[count]") {
  const std::string strategy = GENERATE("work_group", "direct", "per_core");
  const auto check = [&]<class T>(const std::vector<T>& samples, const reference::axis& bins) {
    CAPTURE(strategy, to_string(hc::scalar_type_of<T>));
    const hc::view all = upload(samples);
    auto plan = hc::plan_histogram(
        runtime, all, to_axis(bins),
        {.count_type = hc::scalar_type::uint64, .policy = "count.strategy=" + strategy});
    for (const std::size_t first : {0, 1, 15}) {
      const sample_set rest = sample_set::of(std::vector(samples.begin() + first, samples.end()));
      check_counts(*this, plan, all.slice(first, rest.values.size()), rest.group(bins),
                   hc::scalar_type::uint64);
    }
  };
  constexpr std::size_t size = 70001;
  std::vector<hc::half> halves;
  for (const std::uint16_t bits : random_integers<std::uint16_t>(size)) halves.push_back({bits});
  const std::vector<float> floats = unit_floats(size);
  check(random_integers<std::int8_t>(size), {7, -100, 90});
  check(random_integers<std::uint8_t>(size), {600, 3, 250, {.outside = hc::outside::flow}});
  check(random_integers<std::int16_t>(size), {99, -20000, 30000, {.outside = hc::outside::wrap}});
  check(halves, {50, -3, 3, {.outside = hc::outside::clamp}});
  check(std::vector<double>(floats.begin(), floats.end()), listed({0, 0.01, 0.5, 0.51, 1}));
}

TEST_CASE_METHOD(on_device, "many bins are counted in whichever way suits the items", "[count]") {
  const std::string policy = GENERATE(
      in_groups("count.slice_bins=1300,count.counter_bits=4,count.groups_per_compute_unit=1"),
      in_groups("count.slice_bins=3000,count.counter_bits=16,count.work_group_size=128"),
      partition_into("count.slice_bins=100,count.work_group_size=64,count.scratch_kib=2048"));
  const hc::scalar_type type = GENERATE(hc::scalar_type::uint32, hc::scalar_type::uint64);
  constexpr std::uint32_t bins = 5999;
  constexpr std::size_t size = 6000000;
  auto plan = hc::plan_histogram(runtime, upload<std::uint32_t>({}), hc::integer(0, bins),
                                 {.max_items = size, .count_type = type, .policy = policy});
  const hc::histogram_output output = plan.make_output();
  // Narrow counters, a window with items outside it, and slices.
  for (const std::uint32_t hot_bins : {0, 1, 2}) {
    CAPTURE(policy, to_string(type), hot_bins);
    std::vector<std::uint32_t> keys = random_integers<std::uint32_t>(size, bins + 9);
    counts expected(bins);
    for (std::uint32_t i = 0; i < size; ++i) {
      if (hot_bins > 0 && i % 23 != 0) keys[i] = i % hot_bins * 5000;
      if (keys[i] < bins) ++expected[keys[i]];
    }
    const hc::view values = upload(keys);
    plan.enqueue(queue, values, output);
    CHECK_SAME(integers(output.counts), expected);
    plan.accumulate(queue, values, output);
    for (std::uint64_t& each : expected) each *= 2;
    CHECK_SAME(integers(output.counts), expected);
    CHECK(integers(output.status) == counts{0});
  }
}

TEST_CASE_METHOD(on_device, "a partition reports only a count that wraps", "[count]") {
  std::vector<int> keys(3000, 0);
  for (std::size_t i = 0; i < keys.size(); i += 3) keys[i] = 2;
  const hc::view values = upload(keys);
  const auto accumulated = [&]<class T>(const std::vector<T>& before) {
    auto plan = hc::plan_histogram(runtime, values, hc::integer(0, 3),
                                   {.count_type = hc::scalar_type_of<T>,
                                    .policy = partition_into("count.work_group_size=32")});
    const hc::histogram_output output{upload(before), upload<std::uint32_t>({0})};
    plan.accumulate(queue, values, output);
    hc::check_status(output.status, queue);
    return integers(output.counts);
  };
  constexpr std::uint64_t full = UINT32_MAX;
  CHECK(accumulated(std::vector{UINT32_MAX - 2000, 0U, 5U}) == counts{full, 0, 1005});
  CHECK(accumulated(std::vector{0U, UINT32_MAX, 0U}) == counts{2000, full, 1000});
  CHECK(accumulated(counts{full, 0, full}) == counts{full + 2000, 0, full + 1000});
  CHECK_REFUSED(hc::status_error, "does not fit",
                accumulated(std::vector{UINT32_MAX - 1999, 0U, 0U}));
}

TEST_CASE_METHOD(on_device, "a core notices the one sample of a strip that isn't plain",
                 "[count]") {
  const reference::axis bins{10, 0, 1};
  for (const float odd :
       {0.7F, std::nextafter(0.7F, 1.F), 0.9F, 1.F, -1e-30F, 1e30F, std::nanf("")}) {
    CAPTURE(odd);
    std::vector<float> values(5000, 0.25F);
    for (const std::size_t place : {0, 1087, 2100, 4999}) values[place] = odd;
    const hc::call_options per_core = {"count.strategy=per_core,fill.strategy=per_core"};
    const reference::grouping expected = sample_set::of(values).group(bins);
    CHECK(hc::histogram(runtime, upload(values), to_axis(bins), queue, per_core).counts ==
          expected.counts);
    CHECK_SAME(hc::group(runtime, upload(values), to_axis(bins), queue, per_core).items,
               expected.items);
  }
}

TEST_CASE_METHOD(on_device, "items outside the window of a narrow share are counted", "[count]") {
  const hc::call_options sliced = {
      in_groups("count.slice_bins=100,count.groups_per_compute_unit=1,"
                "count.work_group_size=64")};
  for (const int middle : {0, 350, 699}) {
    CAPTURE(middle);
    std::vector<int> keys(3000000, middle);
    counts expected(700);
    for (std::size_t i = 0; i < keys.size(); i += 30011) keys[i] = static_cast<int>(i % 800) - 50;
    for (const int key : keys) {
      if (key >= 0 && key < 700) ++expected[key];
    }
    const hc::view values = upload(keys);
    CHECK_SAME(hc::histogram(runtime, values, hc::integer(0, 700), queue, sliced).counts, expected);
    const hc::histogram_result weighted = hc::histogram(
        runtime, hc::dataset(values).weighted(values), hc::integer(0, 700), queue, sliced);
    std::vector<hc::number> sums;
    for (const std::uint64_t count : expected) sums.emplace_back(count * sums.size());
    CHECK(weighted.weights.at(0)[hc::statistic::sum] == sums);
  }
}

TEST_CASE_METHOD(on_device, "a call's faults and counts don't reach the next", "[count]") {
  const hc::view values = upload<int>({0, 1, 1});
  const auto pick = [&](int index) { return hc::indexed(values, upload<int>({1, index})); };
  auto plan = hc::plan_histogram(runtime, pick(0), hc::integer(0, 2), {.policy = in_groups("")});
  const hc::histogram_output output = plan.make_output();
  plan.enqueue(queue, pick(7), output);
  CHECK(integers(output.status) == counts{hc::status::index_out_of_range});
  plan.enqueue(queue, pick(7), {output.counts});
  plan.enqueue(queue, pick(2), output);
  plan.accumulate(queue, pick(0), output);
  CHECK(integers(output.status) == counts{0});
  CHECK(integers(output.counts) == counts{1, 3});
}

TEST_CASE_METHOD(on_device, "one launch overwrites the counts and the status, call after call",
                 "[count]") {
  const std::string policy = GENERATE("work_group", "per_core");
  const auto check = [&](const hc::view& values) {
    auto plan = hc::plan_histogram(runtime, values, hc::integer(0, 3),
                                   {.policy = "count.strategy=" + policy});
    const hc::histogram_output output{upload<std::uint32_t>({9, 9, 9}), upload<std::uint32_t>({9})};
    plan.enqueue(queue, values, output);
    plan.enqueue(queue, values.slice(0, 150000), output);
    plan.accumulate(queue, values, output);
    CHECK(integers(output.counts) == counts{0, 350000, 0});
    CHECK(integers(output.status) == counts{0});
  };
  check(upload(std::vector<int>(200000, 1)));
  check(upload(std::vector<std::uint8_t>(200000, 1)));
}

TEST_CASE_METHOD(on_device, "bytes are counted by value in slices too", "[count]") {
  const sample_set samples = sample_set::of(random_integers<std::int8_t>(5000));
  const hc::view values = samples.upload(runtime);
  auto plan = hc::plan_histogram(runtime, values, hc::integer(-128, 128),
                                 {.policy = "count.strategy=work_group,count.slice_bins=100"});
  check_counts(*this, plan, values, samples.group({256, -128, 128}));
}

TEST_CASE_METHOD(on_device, "more bins than local memory holds", "[count]") {
  const std::string policy = GENERATE("", "count.strategy=work_group", "count.strategy=direct");
  for (const std::int64_t bins : {50000, 1 << 20}) {
    CAPTURE(policy, bins);
    const std::vector<std::uint32_t> keys = random_integers<std::uint32_t>(200000, bins + 1000);
    counts expected(bins);
    for (const std::uint32_t key : keys) {
      if (key < bins) ++expected[key];
    }
    CHECK_SAME(hc::histogram(runtime, upload(keys), hc::integer(0, bins), queue, {policy}).counts,
               expected);
  }
}

TEST_CASE_METHOD(on_device, "cores' rows of many bins are merged, whatever an earlier call left",
                 "[count]") {
  const sample_set samples = sample_set::of(random_integers<std::uint32_t>(200000, 6000));
  const hc::view values = samples.upload(runtime);
  auto plan = hc::plan_histogram(
      runtime, values, hc::integer(0, 5001),
      {.policy = "count.strategy=per_core,count.groups_per_compute_unit=3,count.copies=2"});
  check_counts(*this, plan, values, samples.group({5001, 0, 5001}));
  check_counts(*this, plan, values.slice(0, 0),
               sample_set::of(std::vector<int>()).group({5001, 0, 5001}));

  plan.rebind(hc::integer(0, 2));
  const hc::view keys = upload<std::uint32_t>({0, 0, 1});
  const hc::histogram_output output{upload<std::uint32_t>({9, 9}), upload<std::uint32_t>({9})};
  plan.enqueue(queue, keys, output);
  plan.accumulate(queue, keys, output);
  CHECK(integers(output.counts) == counts{4, 2});
  CHECK(integers(output.status) == counts{0});
  plan.accumulate(queue, keys, {upload<std::uint32_t>({0xffffffff, 5}), output.status});
  CHECK(integers(output.status) == counts{hc::status::overflow});
}

TEST_CASE_METHOD(on_device, "a result has its shape, edges and what was dropped", "[count]") {
  const hc::histogram_result result = hc::histogram(
      runtime, upload<std::int32_t>({0, 1, 1, 5, 9, -3}), hc::regular(3, 0, 7), queue);
  CHECK(result.shape == std::vector<std::size_t>{3});
  CHECK(result.edges() == std::vector<hc::number>{0, 3, 5, 7});
  CHECK(result.counts == counts{3, 0, 1});
  CHECK(result.samples == 6);
  CHECK(result.dropped == 2);
}

TEST_CASE_METHOD(on_device, "a count past 2^32 is carried or refused, never wrapped", "[count]") {
  constexpr std::uint64_t size = (std::uint64_t{1} << 32) + 1000;
  const hc::input samples(hc::expression("i < 10"), hc::scalar_type::uint8, size);
  CHECK(hc::histogram(runtime, samples, hc::integer(0, 2), queue).counts == counts{size - 10, 10});
  CHECK_REFUSED(hc::argument_error, "could overflow uint32 counts",
                hc::plan_histogram(runtime, samples, hc::integer(0, 2)));
  CHECK_REFUSED(hc::argument_error, "item numbers can't hold",
                hc::plan_grouping(runtime, samples, hc::integer(0, 2)));
}

TEST_CASE_METHOD(on_device, "an accumulated count carries in 64 bits and is reported in 32",
                 "[count]") {
  const std::string policy = GENERATE("work_group", "direct", "per_core");
  const hc::view values = upload<int>({0, 0, 1});
  const auto plan_for = [&](hc::scalar_type type) {
    return hc::plan_histogram(
        runtime, values, hc::integer(0, 2),
        {.count_type = type, .policy = "atomics64=off,count.strategy=" + policy});
  };
  const hc::view status = upload<std::uint32_t>({0});
  const hc::view wide = upload<std::uint64_t>({0xffffffff, 5});
  plan_for(hc::scalar_type::uint64).accumulate(queue, values, {wide, status});
  CHECK(integers(wide) == counts{0x100000001, 6});
  CHECK(integers(status) == counts{0});

  auto narrow = plan_for(hc::scalar_type::uint32);
  narrow.accumulate(queue, values, {upload<std::uint32_t>({0xffffffff, 5}), status});
  narrow.accumulate(queue, values, {upload<std::uint32_t>({0, 0}), status});
  CHECK(integers(status) == counts{hc::status::overflow});
}
