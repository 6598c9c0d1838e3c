#include <cli/job.hpp>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <utility>

#include <cli/axes/choice.hpp>
#include <cli/data/file_reader.hpp>
#include <cli/data/order.hpp>
#include <cli/notes.hpp>
#include <cli/print.hpp>
#include <cli/show/show.hpp>
#include <common/devices.hpp>
#include <common/host.hpp>
#include <common/tuning.hpp>
#include <files/signals.hpp>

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
  // All the columns of a file are read together.
  const std::size_t columns = columns_of("-", given).size();
  if (std::cmp_greater(std::ranges::count(read, "-"), std::max<std::size_t>(columns, 1)))
    throw argument_error("standard input (-) can be read only once");
  files::check_outputs(given_paths({given.outputs, {given.offsets, given.items}}), read);
}

std::vector<device_queue> open_devices(const options& given) {
  runtime_options settings = tools::tuning_options(given.tuning);
  settings.cache_folder = tools::cache_folder();
  if (given.show_source)
    settings.on_build = [](std::string_view source) { std::cerr << source << '\n'; };
  settings.on_warning = [code = user_code(given)](std::string_view warning) {
    notes.add(detail::concat(code, ": warning: ", warning));
  };
  std::vector<device_queue> opened;
  for (const std::string& choice :
       given.devices.empty() ? std::vector<std::string>(1) : given.devices) {
    const tools::own_queue own(tools::select_device(choice));
    opened.push_back({runtime(own.queue, settings), own.queue});
  }
  files::keep_watching_mapped_inputs();
  return opened;
}

}  // namespace

job::job(const options& given) : given_(given), policy_(given.policy) {
  check_paths(given);
  refuse_bare_comma("--where", given.where);
  data_ = read_inputs(given, progress("reading"));
  if (given.has_axes()) {
    axis_requests_ = requests_from(given.axis, data_.channels(), data_.coordinates.size());
    check_result_size(axis_requests_, data_);
  } else if (data_.segments) {
    detail::require_result_size(*data_.segments, data_.channels());
  }
  if (given.sorted) require_ascending(data_, given, progress("checking the order"));
  bar_.erase();
  devices_ = open_devices(given);
  for (const auto* const list : {&policy_.notes(), &owner().tuning_notes()}) {
    for (const std::string& note : *list) std::cerr << "histocl: " << show::printable(note) << '\n';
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
  settings.copy_threads = tools::copy_threads();
  if (!activity.empty()) settings.on_progress = progress(activity);
  return settings;
}

void job::finish(const std::string& printed) {
  bar_.erase();
  quiet_.reset();
  files::require_mapped_inputs_intact();
  print(printed);
  outputs_.commit();
  if (timed_work_.empty()) return;
  std::cerr << timed_work_ << " took " << std::fixed << std::setprecision(2) << time_taken_.count()
            << " ms";
  for (const device_queue& each : devices_) {
    std::cerr << (&each == devices_.data() ? " on " : " and ") << each.owner.device().name();
  }
  std::cerr << ", transfers included\n";
}

}  // namespace histocl::cli
