#include <algorithm>
#include <iostream>
#include <set>

#include <cli/commands/commands.hpp>
#include <cli/print.hpp>
#include <cli/show/labels.hpp>
#include <cli/show/tuning.hpp>
#include <common/devices.hpp>
#include <common/selection.hpp>
#include <common/tuning.hpp>
#include <selftest/diagnosis.hpp>

namespace histocl::cli {

void run_selftest(const options& given) {
  const std::vector checks = tools::select(selftest::all_checks(), given.only, "check");
  const policy keys(given.policy);
  const tools::own_queue own(tools::select_device(given.device()));
  runtime_options settings = tools::tuning_options(given.tuning);
  settings.shapes_file.clear();
  if (given.show_source)
    settings.on_build = [](std::string_view source) { std::cerr << source << '\n'; };
  const runtime owner(own.queue, settings);
  // Few items and many take different paths.
  const std::array specimens = {selftest::specimen(owner, own.queue, 3003),
                                selftest::specimen(owner, own.queue, 3'000'011)};

  print(detail::concat("histocl " HISTOCL_VERSION, given.policy.empty() ? "" : ", policy ", keys,
                       "\n"));
  list_devices(given);
  std::size_t failures = 0;
  std::set<std::string> blamed;
  for (const selftest::check& each : checks) {
    // The name goes first, so that the report shows which check brought a driver down.
    print(each.name + std::string(24 - each.name.size(), ' '));
    const auto [fault, paths] = selftest::diagnose(each, specimens, keys);
    print(fault.empty() ? "ok\n" : "FAILED " + show::printable(fault) + "\n");
    if (!paths.empty()) print("  It passes without " + show::joined(paths) + ".\n");
    failures += fault.empty() ? 0 : 1;
    blamed.insert(paths.begin(), paths.end());
  }
  if (!blamed.empty()) {
    const auto file = settings.tuning_file.empty() ? user_tuning_file() : settings.tuning_file;
    print(detail::concat(
        "To do without, save this as ", file.string(), ", or add its entry to that file:\n",
        show::file_switching_off(detail::tuning_of(owner).identity().device, blamed)));
  }
  if (failures > 0)
    throw error(detail::concat(failures, " of ", show::counted(checks.size(), "check"), " failed"));
  print("Every check passed.\n");
}

}  // namespace histocl::cli
