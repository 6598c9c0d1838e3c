#include <cli/job.hpp>

#include <algorithm>
#include <iomanip>
#include <iostream>

#include <cli/axes/request.hpp>
#include <cli/commands/commands.hpp>
#include <cli/show/show.hpp>
#include <common/devices.hpp>
#include <common/tuning.hpp>

namespace histocl::cli {
namespace {

std::vector<std::string> given_paths(const std::vector<std::vector<std::string>>& lists) {
  std::vector<std::string> paths;
  for (const std::vector<std::string>& list : lists)
    paths.insert(paths.end(), list.begin(), list.end());
  std::erase(paths, "");
  return paths;
}

void check_paths(const options& given) {
  const std::vector<std::string> read = given_paths(
      {given.inputs, given.weights, edge_files(given.axis), {given.mask, given.segments}});
  if (std::ranges::count(read, "-") > 1)
    throw argument_error("standard input (-) can be read only once");
  files::check_outputs(given_paths({given.outputs, {given.offsets, given.items}}), read);
}

std::vector<device_queue> open_devices(const options& given) {
  runtime_options settings = tools::tuning_options(given.tuning);
  if (given.show_source)
    settings.on_build = [](std::string_view source) { std::cerr << source << '\n'; };
  std::vector<device_queue> opened;
  for (const std::string& choice :
       given.devices.empty() ? std::vector<std::string>(1) : given.devices) {
    const compute::device device = tools::select_device(choice);
    const compute::command_queue queue(compute::context(device), device);
    opened.push_back({runtime(queue, settings), queue});
  }
  return opened;
}

/// The options that hold OpenCL C, as they were typed; empty if there are none.
std::string user_code(const options& given) {
  std::string listed = given.where.empty() ? "" : detail::concat("--where '", given.where, "'");
  for (const std::string& spec : custom_specs(given.axis)) {
    listed += detail::concat(listed.empty() ? "" : " and ", "--axis '", spec, "'");
  }
  return listed;
}

void dispatch(const options& given) {
  if (given.verb == command::devices) return list_devices(given);
  if (given.verb == command::tune) return run_tune(given);
  job work(given);
  switch (given.verb) {
    case command::hist:
      return run_hist(work);
    case command::group:
      return run_group(work);
    case command::digitize:
      return run_digitize(work);
    case command::count:
      return run_count(work);
    default:
      return run_scan(work);
  }
}

}  // namespace

job::job(const options& given) : given_(given), policy_(given.policy) {
  check_paths(given);
  refuse_bare_comma("--where", given.where);
  data_ = read_inputs(given, progress("reading"));
  if (given.sorted) require_ascending(data_, given, progress("checking the order"));
  bar_.erase();
  devices_ = open_devices(given);
  for (const auto* const notes : {&policy_.notes(), &owner().tuning_notes()}) {
    for (const std::string& note : *notes)
      std::cerr << "histocl: " << show::printable(note) << '\n';
  }
  if (!given.show_source && !user_code(given).empty()) quiet_.emplace();
}

files::progress job::progress(std::string_view activity) {
  return [this, activity](std::uint64_t done, std::uint64_t total) {
    data_.release();
    bar_.show(activity, done, total);
  };
}

call_options job::call(std::string_view activity) {
  call_options settings{.policy = policy_, .chunk_bytes = given_.chunk_bytes};
  if (!activity.empty()) settings.on_progress = progress(activity);
  return settings;
}

void job::finish(const std::string& printed) {
  bar_.erase();
  quiet_.reset();
  if (!(std::cout << printed << std::flush)) throw error("standard output can't be written");
  outputs_.commit();
  if (timed_work_.empty()) return;
  std::cerr << timed_work_ << " took " << std::fixed << std::setprecision(2) << time_taken_.count()
            << " ms";
  for (const device_queue& each : devices_) {
    std::cerr << (&each == devices_.data() ? " on " : " and ") << each.owner.device().name();
  }
  std::cerr << ", transfers included\n";
}

void run(const options& given) {
  try {
    dispatch(given);
  } catch (const build_error& failure) {
    if (user_code(given).empty()) throw;
    const std::string& log = failure.log();
    const std::size_t start = std::min(log.find("error"), log.size());
    throw argument_error(detail::concat(user_code(given), " must be OpenCL C over x: ",
                                        log.substr(start, log.find('\n', start) - start)));
  }
}

}  // namespace histocl::cli
