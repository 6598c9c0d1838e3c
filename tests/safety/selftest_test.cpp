// The self-test on a device whose compiler has faults planted in it.

#include <common/selection.hpp>
#include <selftest/diagnosis.hpp>

#include "spy.hpp"
#include "support/device.hpp"

namespace {

hc::selftest::diagnosis diagnose_with(const on_device& test, const char* fault, const char* name) {
  const spy::watching watch({.preamble = fault});
  const std::array specimens = {hc::selftest::specimen(hc::runtime(test.queue), test.queue, 3003)};
  return diagnose(hc::tools::select(hc::selftest::all_checks(), {name}, "check").front(), specimens,
                  "count.strategy=work_group");
}

}  // namespace

TEST_CASE_METHOD(on_device, "the self-test names the fast path that is to blame", "[selftest]") {
  const auto found = diagnose_with(*this, "#undef atom_add\n#define atom_add(place, amount) 1\n",
                                   "histogram-floats");
  const bool uses_them = hc::plan_histogram(runtime, upload<float>({1}), hc::regular(1000, 0, 1),
                                            {.policy = "count.strategy=work_group"})
                             .policy()
                             .values()
                             .at("count.one_launch") == "on";
  CHECK(found.fault.starts_with("with 3003 items, value") == uses_them);
  if (uses_them) CHECK(found.to_switch_off == std::vector<std::string>{"count.one_launch"});
}

TEST_CASE_METHOD(on_device, "the self-test blames no fast path for a fault in all paths",
                 "[selftest]") {
  const auto found = diagnose_with(*this, "#error broken\n", "scan");
  CHECK(found.fault.find("broken") != std::string::npos);
  CHECK(found.to_switch_off.empty());
}
