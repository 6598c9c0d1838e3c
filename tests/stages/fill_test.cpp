#include "support/binning.hpp"

namespace {

const std::vector<std::string> fill_policies = {
    "",
    "fill.strategy=per_core,fill.digit_bits=3,fill.groups_per_compute_unit=3",
    "fill.strategy=per_core,fill.path=digits,fill.gather_lines=off",
    "fill.strategy=work_group,fill.path=digits,scan.strategy=work_group",
    std::string("fill.strategy=work_group,fill.path=digits,inline_ptx=off,") +
        "fill.work_group_size=64,fill.items_per_work_item=3",
    "fill.strategy=work_group,fill.digit_bits=3,fill.work_group_size=8,fill.items_per_work_item=2",
    std::string("fill.strategy=work_group,fill.digit_bits=5,fill.work_group_size=32,") +
        "fill.items_per_work_item=5,fill.table_kib=2"};

}  // namespace

TEST_CASE_METHOD(on_device, "every strategy groups stably, in one pass or several", "[fill]") {
  const std::string policy = GENERATE(from_range(fill_policies));
  const std::int64_t max_bins = GENERATE(256, 5000);
  const hc::axis_options options = {.outside =
                                        max_bins == 256 ? hc::outside::flow : hc::outside::drop};
  auto plan = hc::plan_grouping(runtime, upload<float>({}), hc::regular(max_bins, 0, 1, options),
                                {.max_items = 200000, .policy = policy});
  for (const std::size_t size : {0, 1, 33, 8192, 8193, 199999}) {
    for (const auto& [kind, bins] : {std::pair{spread::uniform, max_bins},
                                     {spread::hot, max_bins / 10},
                                     {spread::constant, max_bins - 1},
                                     {spread::sorted, 1}}) {
      CAPTURE(policy, max_bins, size, bins);
      std::vector<float> samples = unit_floats(size, kind);
      const reference::axis axis{bins, 0, 1, options};
      const reference::grouping expected = sample_set::of(samples).group(axis);
      samples.insert(samples.begin(), 0.5F);
      plan.rebind(to_axis(axis));
      check_groups(*this, plan, upload(samples).slice(1, size), expected);
    }
  }
}

TEST_CASE_METHOD(on_device, "groupings reach 2^24 bins", "[fill]") {
  const std::string policy = GENERATE("fill.strategy=per_core", "fill.strategy=work_group");
  for (const std::int64_t bins : {65536, 65537, 1 << 24}) {
    CAPTURE(policy, bins);
    std::vector<std::int32_t> keys = random_integers<std::int32_t>(150000, bins + bins / 8);
    keys.back() = static_cast<std::int32_t>(bins - 1);
    std::vector<std::int64_t> slots(keys.size());
    std::ranges::transform(keys, slots.begin(),
                           [&](std::int64_t key) { return key < bins ? key : reference::dropped; });
    const hc::view samples = upload(keys);
    auto plan = hc::plan_grouping(runtime, samples, hc::integer(0, bins), {.policy = policy});
    check_groups(*this, plan, samples, reference::group(slots, bins));
    CHECK(plan.scratch_bytes() < 12 * keys.size() + (1 << 20));
  }
}

TEST_CASE_METHOD(on_device, "a grouping's scratch is at most 12 bytes per item", "[fill]") {
  using enum hc::scalar_type;
  const hc::view keys = upload<int>({0});
  const auto [items, payload, with_positions] =
      GENERATE(std::tuple(std::size_t{1} << 31, uint8, true),
               std::tuple(std::size_t{1} << 31, float64, false),
               std::tuple(std::size_t{1} << 33, uint8, true),
               std::tuple(std::size_t{1} << 33, float32, false));
  CAPTURE(items, to_string(payload), with_positions);
  const auto plan =
      hc::plan_grouping(runtime, hc::dataset(keys).carrying(hc::allocate(runtime, payload, 1)),
                        hc::integer(0, 1 << 28),
                        {.max_items = items,
                         .item_type = uint64,
                         .with_positions = with_positions,
                         .policy = "fill.strategy=per_core,fill.digit_bits=7",
                         .scratch = hc::scratch_owner::caller});
  CHECK(plan.scratch_bytes() > 4 * items);
  CHECK(plan.scratch_bytes() <= 12 * items);
}

TEST_CASE_METHOD(on_device, "a grouping may keep nothing", "[fill]") {
  for (const std::size_t bins : {1, 100000}) {
    const hc::grouping_result result =
        hc::group(runtime, upload(std::vector<float>(5000, 2)), hc::regular(bins, 0, 1), queue);
    CHECK_SAME(result.offsets, counts(bins + 1));
    CHECK(result.items.empty());
  }
}
