#include <cli/commands/commands.hpp>
#include <cli/print.hpp>
#include <cli/show/show.hpp>
#include <common/devices.hpp>
#include <common/tuning.hpp>

namespace histocl::cli {

void list_devices(const options& given) {
  const compute::device chosen = tools::select_device(given.device());
  std::vector<show::device> listed;
  for (const compute::device& device : tools::all_devices()) {
    const detail::device_limits limits = detail::query_limits(device.id());
    listed.push_back(
        {limits, tools::type_of(device), device.platform().name(), device.driver_version(),
         device.global_memory_size(), device == chosen,
         detail::load_tuning(device.id(), limits, tools::tuning_options(given.tuning))});
  }
  // A self-test's report goes into bug reports, which need the policies that ran.
  const bool lists_entries = given.lists_entries || given.verb == command::selftest;
  print(given.json ? show::json(listed) : show::terminal(listed, lists_entries));
}

}  // namespace histocl::cli
