#include <histocl/detail/tuning/count_defaults.hpp>
#include <histocl/detail/tuning/fill_defaults.hpp>
#include <histocl/detail/tuning/parameters.hpp>

#include "support/device.hpp"

namespace {

const hc::detail::device_limits hopper = {.name = "GPU",
                                          .compute_units = 132,
                                          .max_work_group_size = 1024,
                                          .local_memory_bytes = 48 << 10};
const hc::detail::device_limits phone = {
    .name = "Phone", .compute_units = 4, .max_work_group_size = 96, .local_memory_bytes = 16 << 10};
const hc::detail::device_limits server = {.name = "CPU",
                                          .is_cpu = true,
                                          .compute_units = 64,
                                          .max_work_group_size = 4096,
                                          .local_memory_bytes = 32 << 10};

hc::detail::count_settings count_on(const hc::detail::device_limits& limits, std::uint32_t bins,
                                    const hc::policy& wanted = {}) {
  hc::detail::resolver choices(wanted, limits);
  return hc::detail::choose_count(choices, {4, 4}, {bins, 256 << 20});
}

}  // namespace

TEST_CASE("a policy reads back from its text", "[tuning]") {
  hc::policy policy(" count.strategy = work_group, count.copies=04,");
  policy.set("fill.digit_bits", 6);
  CHECK(to_string(policy) == "count.copies=4,count.strategy=work_group,fill.digit_bits=6");
  CHECK(hc::policy(to_string(policy)).values() == policy.values());
}

TEST_CASE("a wrong policy says what would be right", "[tuning]") {
  using refusal = hc::argument_error;
  CHECK_REFUSED(refusal, "'local' must be key=value", hc::policy("local"));
  CHECK_REFUSED(refusal, "no key 'scan.size'; try scan.strategy, scan.", hc::policy("scan.size=1"));
  CHECK_REFUSED(refusal, "(fast) must be one of work_group, direct, per_core",
                hc::policy("count.strategy=fast"));
  CHECK_REFUSED(refusal, "(3) must be a power of two from 1 to 32", hc::policy("count.copies=3"));
  CHECK_REFUSED(refusal, "(8x) must be a number from 1 to 15", hc::policy("fill.digit_bits=8x"));
}

TEST_CASE("a retired key is ignored with a note", "[tuning]") {
  const std::array retired = {hc::detail::retired_parameter{"count.old", "copies replaced it"}};
  hc::detail::policy_state state;
  state.set("count.old", "1", retired);
  CHECK(state.values.empty());
  CHECK(state.notes == std::vector<std::string>{"count.old is ignored: copies replaced it"});
}

TEST_CASE("defaults follow the device's limits", "[tuning]") {
  using hc::detail::count_strategy;
  CHECK(count_on(hopper, 1000).strategy == count_strategy::work_group);
  CHECK(count_on(hopper, 65536).counters < 12288);
  CHECK(count_on(hopper, 1 << 20).strategy == count_strategy::direct);
  CHECK(count_on(phone, 256).launch.work_group_size == 64);
  CHECK(count_on(server, 256).launch.max_groups == 64);
  CHECK(count_on(server, 1 << 24).launch.max_groups == 3);
  CHECK(count_on(server, 1 << 28).strategy == count_strategy::direct);

  for (const hc::detail::device_limits& limits : {hopper, phone, server}) {
    for (const std::uint32_t bins : {1U, 258U, 259U, 70000U, 1U << 28}) {
      hc::detail::resolver choices({}, limits);
      CHECK_NOTHROW(hc::detail::choose_fill(choices, bins));
      CHECK_NOTHROW(hc::detail::choose_scan(choices, 8));
      CHECK_NOTHROW(count_on(limits, bins));
    }
  }
}

TEST_CASE("the default counters of any table fit in local memory", "[tuning]") {
  for (const hc::detail::device_limits& limits : {hopper, phone}) {
    for (const std::uint32_t counters : {5, 20, 1280, 25600}) {
      for (const std::uint32_t cell_bytes : {4, 12, 52, 580}) {
        for (const bool is_raw : {false, true}) {
          CAPTURE(limits.name, counters, cell_bytes, is_raw);
          hc::detail::resolver choices({}, limits);
          const auto count = hc::detail::choose_count(choices, {4, 4},
                                                      {.counters = counters,
                                                       .scratch_bytes = 1 << 20,
                                                       .widest_channel = 4,
                                                       .cell_bytes = cell_bytes,
                                                       .segments = 100,
                                                       .counts_raw_bytes = is_raw,
                                                       .has_conditions = is_raw,
                                                       .is_table = true});
          CHECK(count.capacity() * cell_bytes < limits.local_memory_bytes);
        }
      }
    }
  }
}

TEST_CASE("a policy that the device can't run is refused", "[tuning]") {
  using refusal = hc::unsupported_error;
  CHECK_REFUSED(refusal, "(128) must be at most 96 on Phone",
                count_on(phone, 9, "count.work_group_size=128"));
  CHECK_REFUSED(refusal, "needs 128192 bytes of local memory",
                count_on(phone, 1000, "count.copies=32,count.slice_bins=1000"));
  CHECK_REFUSED(refusal, "inline_ptx is not available on CPU",
                count_on(server, 9, "inline_ptx=on"));
}

TEST_CASE_METHOD(on_device, "a plan tells its policy, which makes the same plan again",
                 "[tuning]") {
  const hc::view values = upload<float>({1});
  const auto plan = hc::plan_histogram(runtime, values, hc::regular(9, 0, 1),
                                       {.policy = "count.strategy=work_group"});
  CHECK(plan.policy().values().at("count.strategy") == "work_group");
  CHECK(plan.policy().values().contains("count.copies"));
  const auto again =
      hc::plan_histogram(runtime, values, hc::regular(9, 0, 1), {.policy = plan.policy()});
  CHECK(again.policy().values() == plan.policy().values());
  CHECK(runtime.programs_built() == 1);
}
