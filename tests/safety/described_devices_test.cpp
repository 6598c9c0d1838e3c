// The default policies for GPUs that we can't run on, under their limits on the device at hand.

#include <common/described_devices.hpp>

#include "operations.hpp"

namespace {

hc::runtime posing_as(const on_device& test, std::string_view name) {
  const std::vector all = hc::tools::described_devices();
  hc::detail::device_limits limits =
      *std::ranges::find(all, name, &hc::detail::device_limits::name);
  // Its compiler still needs its own workarounds.
  const hc::detail::device_limits& real = hc::detail::limits_of(test.runtime);
  limits.is_pocl = real.is_pocl;
  limits.reports_kernel_limits = real.reports_kernel_limits;
  // Only Intel's runtimes run sub-groups of any given size.
  const bool has_any_size = real.sub_groups == hc::detail::sub_group_kind::intel;
  limits.sub_groups = has_any_size ? real.sub_groups : hc::detail::sub_group_kind::none;
  limits.sub_group_options = real.sub_group_options;
  limits.local_memory_bytes = std::min(limits.local_memory_bytes, real.local_memory_bytes);
  return hc::detail::described_runtime(test.queue, limits);
}

}  // namespace

TEST_CASE_METHOD(on_device, "the defaults for a GPU with no doubles are right", "[described]") {
  check_every_operation(posing_as(*this, "apple"), queue);
}

TEST_CASE_METHOD(on_device, "where local memory is global memory, bins are not sliced",
                 "[described]") {
  const auto strategy_on = [&](const char* name) {
    return hc::plan_histogram(posing_as(*this, name), upload<int>({1}), hc::integer(0, 20000))
        .policy()
        .values()
        .at("count.strategy");
  };
  CHECK(strategy_on("mali") == "direct");
  CHECK(strategy_on("adreno") == "work_group");
}

TEST_CASE_METHOD(on_device, "a GPU's default sums are exact where that is quicker", "[described]") {
  const hc::runtime gpu = posing_as(*this, "skl");
  const auto chosen = [&](std::size_t items) {
    const hc::dataset data = hc::dataset(upload<int>({0})).weighted(upload<float>({1}));
    return hc::plan_histogram(gpu, data, hc::integer(0, 5000), {.max_items = items}).accumulation();
  };
  CHECK(chosen(1 << 20) == hc::accumulation::exact);
  CHECK(chosen(1000) == hc::accumulation::float64);
}

TEST_CASE_METHOD(on_device, "a GPU's general programs are right", "[described]") {
  const hc::runtime gpu = posing_as(*this, "skl");
  for (const std::int64_t bins : {7, 1024, 10000}) {
    for (const std::size_t size : {5, 300001, (1 << 22) + 1}) {
      CAPTURE(bins, size);
      const sample_set samples = sample_set::of(unit_floats(size));
      CHECK_SAME(hc::histogram(gpu, samples.upload(gpu), hc::regular(bins, 0, 1), queue).counts,
                 samples.group({bins, 0, 1}).counts);
    }
  }
}

TEST_CASE_METHOD(on_device, "a GPU's defaults for many items are right", "[described]") {
  const hc::runtime gpu = posing_as(*this, "apple");
  constexpr std::uint32_t size = 1 << 23, bins = 1500000;
  std::vector<std::uint32_t> keys = random_integers<std::uint32_t>(size, bins);
  const hc::view values = upload(keys);
  auto plan = hc::plan_histogram(gpu, values, hc::integer(0, bins));
  CHECK(plan.policy().values().at("count.partition") == "on");
  const hc::histogram_output output = plan.make_output();
  plan.enqueue(queue, values, output);
  counts expected(bins);
  for (const std::uint32_t key : keys) ++expected[key];
  CHECK_SAME(integers(output.counts), expected);

  // Their last digits are counted in global memory.
  counts ranks;
  for (std::uint64_t rank = 0; rank < size; rank += 100003) ranks.push_back(rank);
  const hc::quantile_result found = hc::find_quantiles(gpu, values, hc::at_ranks(ranks), queue);
  std::ranges::sort(keys);
  std::vector<double> ranked;
  for (const std::uint64_t rank : ranks) ranked.push_back(keys[rank]);
  CHECK_SAME(found.values, ranked);
}

TEST_CASE_METHOD(on_device, "the defaults for every described GPU are right", "[.all_described]") {
  for (const hc::detail::device_limits& each : hc::tools::described_devices()) {
    CAPTURE(each.name);
    check_every_operation(posing_as(*this, each.name), queue);
  }
}
