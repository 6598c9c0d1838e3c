#include "support/binning.hpp"

TEST_CASE_METHOD(on_device, "a grouping writes any width, and each item's bin and position",
                 "[outputs]") {
  using enum hc::scalar_type;
  const std::string strategy =
      GENERATE("fill.strategy=per_core", "fill.strategy=work_group,fill.work_group_size=32");
  const auto [type, more] = GENERATE(
      std::pair(uint16, ""), std::pair(uint32, ""), std::pair(uint64, ""),
      std::pair(uint64, ",fill.wide_places=on"),
      std::pair(int32, ",fill.path=fitting,pieces.work_group_size=32,pieces.recounted_items=0"),
      std::pair(uint64, ",fill.path=direct,pieces.work_group_size=32"));
  const sample_set samples = sample_set::of(unit_floats(2001, spread::hot));
  const hc::view values = samples.upload(runtime);
  auto plan = hc::plan_grouping(runtime, values, hc::regular(1, 0, 1),
                                {.max_bins = 4096,
                                 .item_type = type,
                                 .with_bins = true,
                                 .with_positions = true,
                                 .with_position_bins = true,
                                 .policy = strategy + more + ",fill.digit_bits=4"});
  const hc::scalar_type offset_type = type == uint64 ? uint64 : uint32;
  // One, two and three passes.
  for (const std::int64_t bins : {11, 200, 3000}) {
    CAPTURE(strategy, to_string(type), more, bins);
    const reference::grouping expected = samples.group({bins, 0, 1});
    const std::vector<std::int64_t> slots = reference::slots(samples.values, {bins, 0, 1}, false);
    counts positions(slots.size(), type == uint64 ? ~std::uint64_t{0} : 0xffffffff);
    counts position_bins;
    for (const std::uint64_t item : expected.items) {
      positions[item] = position_bins.size();
      position_bins.push_back(slots[item]);
    }
    const std::array<guarded, 5> outputs = {{{*this, offset_type, expected.offsets.size()},
                                             {*this, type, slots.size()},
                                             {*this, int32, slots.size()},
                                             {*this, offset_type, slots.size()},
                                             {*this, int32, slots.size()}}};
    plan.rebind(hc::regular(bins, 0, 1));
    plan.enqueue(queue, values,
                 {outputs[0].view(),
                  outputs[1].view(),
                  {},
                  outputs[2].view(),
                  outputs[3].view(),
                  outputs[4].view()});
    outputs[0].check(expected.offsets);
    outputs[1].check(expected.items);
    outputs[2].check({slots.begin(), slots.end()});
    outputs[3].check(positions);
    outputs[4].check(position_bins);
  }
}

TEST_CASE_METHOD(on_device, "a payload takes the item numbers' place", "[outputs]") {
  const std::string strategy =
      GENERATE("fill.strategy=per_core", "fill.strategy=work_group,fill.work_group_size=32");
  const sample_set keys = sample_set::of(random_integers<std::int32_t>(2000, 1100));
  const counts items = keys.group({1000, 0, 1000}).items;
  const auto check = [&]<class T>(const std::vector<T>& payload, const hc::input& given,
                                  const char* digit_bits) {
    CAPTURE(strategy, digit_bits);
    const hc::dataset data = hc::dataset(keys.upload(runtime)).carrying(given);
    auto plan = hc::plan_grouping(runtime, data, hc::integer(0, 1000),
                                  {.policy = strategy + ",fill.digit_bits=" + digit_bits});
    const hc::groups output = plan.make_output();
    plan.enqueue(queue, data, output);
    std::vector<hc::number> expected;
    for (const std::uint64_t item : items) expected.emplace_back(payload[item]);
    CHECK(hc::detail::download_numbers(output.items.slice(0, items.size()), queue) == expected);
  };
  std::vector<hc::half> halves;
  for (const std::uint16_t bits : random_integers<std::uint16_t>(2000, 0x7c00))
    halves.push_back({bits});
  check(halves, upload(halves), "4");
  std::vector<std::int64_t> negated(2000);
  for (std::size_t i = 0; i < negated.size(); ++i) negated[i] = -static_cast<std::int64_t>(i);
  const hc::input computed(hc::expression("-(long)i"), hc::scalar_type::int64, 2000);
  check(negated, computed, "4");
  check(negated, computed, "10");
}

TEST_CASE_METHOD(on_device, "positions hold the item numbers on their way to a narrow payload",
                 "[outputs]") {
  const std::string strategy =
      GENERATE("fill.strategy=per_core", "fill.strategy=work_group,fill.work_group_size=32");
  const sample_set keys = sample_set::of(random_integers<std::int32_t>(2000, 1100));
  const std::vector<std::uint8_t> payload = random_integers<std::uint8_t>(2000);
  counts positions(payload.size(), 0xffffffff);
  counts entries;
  for (const std::uint64_t item : keys.group({1000, 0, 1000}).items) {
    positions[item] = entries.size();
    entries.push_back(payload[item]);
  }
  const hc::dataset data = hc::dataset(keys.upload(runtime)).carrying(upload(payload));
  auto plan =
      hc::plan_grouping(runtime, data, hc::integer(0, 1000),
                        {.with_positions = true, .policy = strategy + ",fill.digit_bits=4"});
  const hc::groups output = plan.make_output();
  plan.enqueue(queue, data, output);
  CHECK_SAME(integers(output.items.slice(0, entries.size())), entries);
  CHECK_SAME(integers(output.positions), positions);
}

TEST_CASE_METHOD(on_device, "the bins that a plan has to spare are empty", "[outputs]") {
  const hc::view keys = upload<int>({1, 6, 0, 1});
  auto plan = hc::plan_grouping(runtime, keys, hc::integer(0, 9), {.policy = "fill.digit_bits=1"});
  const guarded offsets(*this, hc::scalar_type::uint32, 12);
  for (const int bins : {9, 2, 5}) {
    plan.rebind(hc::integer(0, bins));
    plan.enqueue(queue, keys, {offsets.view(), plan.make_output().items});
    const std::uint64_t kept = bins == 9 ? 4 : 3;
    offsets.check({0, 1, 3, 3, 3, 3, 3, kept, kept, kept});
  }
}

TEST_CASE_METHOD(on_device, "a grouping with bad offsets writes nothing but its status",
                 "[outputs]") {
  const std::string policy =
      GENERATE("fill.strategy=per_core", "fill.strategy=per_core,fill.path=digits",
               "fill.strategy=work_group,pieces.work_group_size=32",
               "fill.strategy=work_group,fill.work_group_size=32,fill.digit_bits=2");
  const hc::dataset data =
      hc::dataset(upload<int>({0, 1, 2, 3})).segmented(upload<int>({0, 3, 2, 4}));
  const guarded offsets(*this, hc::scalar_type::uint32, 13);
  const guarded items(*this, hc::scalar_type::uint32, 4);
  const hc::view status = upload<std::uint32_t>({0});
  hc::plan_grouping(runtime, data, hc::integer(0, 4), {.policy = policy})
      .enqueue(queue, data, {offsets.view(), items.view(), status});
  CHECK(integers(status) == counts{hc::status::bad_offsets});
  offsets.check({});
  items.check({});
}

TEST_CASE_METHOD(on_device, "item numbers that can't hold the input are refused", "[outputs]") {
  using refusal = hc::argument_error;
  const hc::view values = upload<int>({0});
  const auto plan_for = [&](const hc::grouping_options& options) {
    return hc::plan_grouping(runtime, values, hc::integer(0, 2), options);
  };
  CHECK_REFUSED(refusal, "uint16 item numbers can't hold 65537 items",
                plan_for({.max_items = 65537, .item_type = hc::scalar_type::uint16}));
  CHECK_REFUSED(refusal, "int32 item numbers can't hold 2147483648 items",
                plan_for({.max_items = std::size_t{1} << 31, .item_type = hc::scalar_type::int32}));
  CHECK_REFUSED(refusal, "must be uint16, int32, uint32 or uint64",
                plan_for({.item_type = hc::scalar_type::int64}));
  CHECK(plan_for({.max_items = std::size_t{1} << 33, .item_type = hc::scalar_type::uint64})
            .policy()
            .values()
            .at("fill.wide_places") == "on");
  auto plan = plan_for({});
  hc::groups output = plan.make_output();
  output.bins = upload<int>({0});
  CHECK_REFUSED(refusal, "the plan lacks with_bins", plan.enqueue(queue, values, output));
  CHECK_REFUSED(refusal, "the payload must have 1 items, not 2",
                hc::dataset(values).carrying(upload<int>({1, 2})));
}
