// The paths of a grouping that don't go digit by digit, and what they alone decide on the device.

#include "support/lists.hpp"

TEST_CASE_METHOD(on_device, "each path groups any spread of items, in either order", "[fill]") {
  using enum hc::order;
  const auto [policy, order] = GENERATE(
      table<std::string, hc::order>({{"fill.strategy=per_core,fill.path=direct", stable},
                                     {on_path("direct"), stable},
                                     {on_path("buckets"), stable},
                                     {on_path("buckets"), any},
                                     {in_small_groups("direct") + ",pieces.meet=on", any},
                                     {in_small_groups("buckets") + ",pieces.meet=on", stable},
                                     {in_small_groups("buckets") + ",inline_ptx=off", stable}}));
  const std::int64_t max_bins = policy.find("buckets") == std::string::npos ? 700 : 70000;
  auto plan = hc::plan_grouping(runtime, upload<float>({}), hc::regular(max_bins, 0, 1),
                                {.max_items = 200000, .policy = policy, .order = order});
  for (const std::size_t size : {0, 1, 33, 4608, 16385, 65537, 199999}) {
    for (const auto& [kind, bins] : {std::pair{spread::uniform, max_bins},
                                     {spread::uniform, 17},
                                     {spread::hot, max_bins / 10},
                                     {spread::constant, max_bins - 1},
                                     {spread::sorted, max_bins / 2},
                                     {spread::sorted, 1}}) {
      CAPTURE(policy, order, size, kind, bins);
      const sample_set samples = sample_set::of(unit_floats(size, kind));
      plan.rebind(hc::regular(bins, 0, 1));
      check_groups(*this, plan, samples.upload(runtime), samples.group({bins, 0, 1}), order);
    }
  }
}

TEST_CASE_METHOD(on_device, "many segments of any lengths are grouped together", "[fill]") {
  const std::string policy = GENERATE(as<std::string>(), "", in_small_groups("direct"));
  for (const std::size_t segments : {2, 300, 3000}) {
    CAPTURE(policy, segments);
    check_segments(*this, policy, 120000, segments, 20);
  }
}

TEST_CASE_METHOD(on_device, "a whole dataset takes a length on the device", "[fill]") {
  const std::string policy = GENERATE(as<std::string>(), "", in_small_groups("fitting"));
  const std::vector<std::int32_t> pairs = random_integers<std::int32_t>(100000, 40);
  const hc::dataset points = hc::points(hc::interleaved(upload(pairs), 2));
  const std::vector axes(2, hc::integer(0, 40));
  auto plan =
      hc::plan_grouping(runtime, points.with_length(upload<int>({0})), axes, {.policy = policy});
  for (const int length : {0, 5, 3000, 50000}) {
    CAPTURE(policy, length);
    std::vector<std::int64_t> cells(length);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = 40 * pairs[2 * i] + pairs[2 * i + 1];
    const reference::grouping expected = reference::group(cells, 1600);
    const hc::dataset first = points.with_length(upload<int>({length}));
    check_groups(*this, plan, first, expected);
    CHECK_SAME(hc::histogram(runtime, first, axes, queue).counts, expected.counts);
  }
  CHECK_REFUSED(
      hc::status_error, "length",
      hc::group(runtime, points.with_length(upload<int>({50001})), axes, queue, {policy}));
}

TEST_CASE_METHOD(on_device, "a path that can't take the plan is refused", "[fill]") {
  CHECK_REFUSED(hc::unsupported_error, "fill.path=buckets can't take 1 items in 9 bins",
                hc::plan_grouping(runtime, upload<int>({0}), hc::integer(0, 9),
                                  {.policy = "fill.strategy=per_core,fill.path=buckets"}));
}

TEST_CASE_METHOD(on_device, "a plan with no paths for few items still groups them", "[fill]") {
  const sample_set samples = sample_set::of(unit_floats(77));
  const hc::view values = samples.upload(runtime);
  auto plan = hc::plan_grouping(runtime, values, hc::regular(900, 0, 1),
                                {.max_items = 1 << 18, .policy = "fill.fewest_items=200000"});
  check_groups(*this, plan, values, samples.group({900, 0, 1}));
}
