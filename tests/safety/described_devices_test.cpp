// The default policies for GPUs that we can't run on, under their limits on the device at hand.

#include <common/described_devices.hpp>

#include "operations.hpp"

namespace {

void check_defaults(const on_device& test, hc::detail::device_limits limits) {
  CAPTURE(limits.name);
  // Its compiler still needs its own workarounds.
  const hc::detail::device_limits& real = hc::detail::limits_of(test.runtime);
  limits.is_pocl = real.is_pocl;
  limits.reports_kernel_limits = real.reports_kernel_limits;
  // Only Intel's runtimes run sub-groups of any given size.
  const bool has_any_size = real.sub_groups == hc::detail::sub_group_kind::intel;
  limits.sub_groups = has_any_size ? real.sub_groups : hc::detail::sub_group_kind::none;
  limits.sub_group_options = real.sub_group_options;
  limits.local_memory_bytes = std::min(limits.local_memory_bytes, real.local_memory_bytes);
  check_every_operation(hc::detail::described_runtime(test.queue, limits), test.queue);
}

}  // namespace

TEST_CASE_METHOD(on_device, "the defaults for a GPU with no doubles are right", "[described]") {
  check_defaults(*this, hc::tools::described_devices().back());
}

TEST_CASE_METHOD(on_device, "where local memory is global memory, bins are not sliced",
                 "[described]") {
  const auto strategy_on = [&](const char* name) {
    const std::vector all = hc::tools::described_devices();
    hc::detail::device_limits limits =
        *std::ranges::find(all, name, &hc::detail::device_limits::name);
    limits.sub_groups = hc::detail::sub_group_kind::none;
    limits.is_pocl = hc::detail::limits_of(runtime).is_pocl;
    return hc::plan_histogram(hc::detail::described_runtime(queue, limits), upload<int>({1}),
                              hc::integer(0, 20000))
        .policy()
        .values()
        .at("count.strategy");
  };
  CHECK(strategy_on("mali") == "direct");
  CHECK(strategy_on("adreno") == "work_group");
}

TEST_CASE_METHOD(on_device, "the defaults for every described GPU are right", "[.all_described]") {
  for (const hc::detail::device_limits& each : hc::tools::described_devices())
    check_defaults(*this, each);
}
