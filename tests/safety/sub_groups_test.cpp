// The back ends of the sub-group layer, and the way back to local memory. Intel's CPU runtime
// poses as the devices that have them.

#include <cstring>

#include "operations.hpp"
#include "spy.hpp"

namespace {

using hc::detail::sub_group_kind;

spy::hooks hiding(const char* extension) {
  return {.on_query = [=](cl_uint key, void* answer) {
    if (key != CL_DEVICE_EXTENSIONS) return;
    if (char* const found = std::strstr(static_cast<char*>(answer), extension)) *found = 'x';
  }};
}

/// Whether the plan, which must be right, has kept its sub-groups.
bool groups_with_sub_groups(on_device& test, const std::string& more_keys = "") {
  const reference::axis fine{5000, 0, 5000};
  const hc::view samples = test.upload(operand());
  auto plan = hc::plan_grouping(
      test.runtime, samples, to_axis(fine),
      {.policy = "fill.strategy=work_group,scan.strategy=work_group,fill.path=digits" + more_keys});
  const hc::groups lists = plan.make_output();
  plan.enqueue(test.queue, samples, lists);
  CHECK_SAME(test.integers(lists.items), sample_set::of(operand()).group(fine).items);
  return plan.policy().values().at("sub_groups") == "on";
}

}  // namespace

TEST_CASE_METHOD(on_device, "sub-groups are used where there are any, unless they are off",
                 "[sub_groups]") {
  CHECK(groups_with_sub_groups(*this) ==
        (hc::detail::limits_of(runtime).sub_groups != sub_group_kind::none));
  CHECK(!groups_with_sub_groups(*this, ",sub_groups=off"));
}

TEST_CASE_METHOD(on_device, "under the Khronos extensions the size is asked of a kernel",
                 "[.intel]") {
  const spy::watching watch(hiding("cl_intel_required_subgroup_size"));
  runtime = hc::runtime(queue);
  hc::detail::device_limits limits = hc::detail::limits_of(runtime);
  CHECK(limits.sub_groups == sub_group_kind::khronos);
  REQUIRE(limits.sub_group_size >= 16);
  groups_with_sub_groups(*this);

  limits.sub_group_size = limits.sub_group_size == 64 ? 32 : 64;
  runtime = hc::detail::described_runtime(queue, limits);
  CHECK(!groups_with_sub_groups(*this));
  CHECK_REFUSED(hc::unsupported_error, "in sub-groups of",
                groups_with_sub_groups(*this, ",sub_groups=on"));
}

TEST_CASE_METHOD(on_device, "a compiler that refuses sub-groups gets local memory", "[.intel]") {
  const spy::watching watch(
      {.preamble = "#undef sub_group_barrier\n#define sub_group_barrier unknown\n"});
  CHECK(!groups_with_sub_groups(*this));
}
