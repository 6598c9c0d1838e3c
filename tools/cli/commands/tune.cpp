#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <iostream>

#include <cli/commands/commands.hpp>
#include <cli/notes.hpp>
#include <cli/print.hpp>
#include <cli/progress_bar.hpp>
#include <cli/show/tuning.hpp>
#include <common/devices.hpp>
#include <common/selection.hpp>
#include <common/tuning.hpp>
#include <files/read.hpp>
#include <tune/device_runner.hpp>
#include <tune/shapes.hpp>
#include <tune/store.hpp>

namespace histocl::cli {
namespace {

std::atomic<bool> is_interrupted = false;

/// The first signal ends the session after the candidate in hand, and a second ends the program.
void note_interruption(int signal) {
  is_interrupted = true;
  std::signal(signal, SIG_DFL);
}

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, note_interruption) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::filesystem::path tuning_target(const options& given) {
  if (!given.outputs.empty()) return given.outputs.front();
  const runtime_options named = tools::tuning_options(given.tuning);
  if (!named.tuning_file.empty()) return named.tuning_file;
  std::filesystem::path users = user_tuning_file();
  if (users.empty()) throw argument_error("neither XDG_CONFIG_HOME nor HOME is set; give -o FILE");
  std::error_code fault;
  std::filesystem::create_directories(users.parent_path(), fault);
  if (fault) {
    throw argument_error(
        detail::concat(users.string(), ": can't be written: ", fault.message(), "; give -o FILE"));
  }
  return users;
}

std::vector<tune::workload> workloads_for(const options& given, tune::testbed& bed) {
  if (!given.shapes.empty()) return tune::recorded_workloads(given.shapes, bed.large_bytes());
  if (given.inputs.empty()) return bed.standard_workloads();
  const std::string& path = given.inputs.front();
  const files::contents read = files::read_samples(
      path, given.raw_types.empty() ? std::nullopt : std::optional(given.raw_types.front()),
      given.text);
  notes.add(read.doubt);
  const files::array& values = read.values;
  if (values.size() == 0) throw argument_error(files::name_of(path) + ": it has no samples");
  const std::size_t items = std::min(values.size(), bed.large_bytes() / size_of(values.type));
  bed.set_input(
      tune::copy_samples(values.type, values.bytes.text().substr(0, items * size_of(values.type))));
  return tune::input_workloads(values.type, items);
}

tune::settings suggestion_of(const options& given) {
  const policy suggested(given.policy);
  for (const auto& [key, value] : suggested.values()) {
    if (detail::find_parameter(key)->stage().empty())
      throw argument_error(detail::concat("--policy: an entry can't hold ", key));
  }
  return suggested.values();
}

}  // namespace

void run_tune(const options& given) {
  const auto start = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  tune::session_setup setup{.suggested = suggestion_of(given),
                            .starts_from_built_in = !given.from_defaults};
  const compute::device device = tools::select_device(given.device());
  setup.limits = detail::query_limits(device.id());
  const detail::tuning_catalogue built_in =
      detail::load_tuning(device.id(), setup.limits, {.use_user_tuning = false});
  const std::filesystem::path target = tuning_target(given);
  const tune::store file(target, built_in.identity(), given.scope);

  runtime_options settings = tools::tuning_options(given.tuning);
  // The first run makes the file.
  if (!std::filesystem::exists(settings.tuning_file)) settings.tuning_file.clear();
  if (given.show_source)
    settings.on_build = [](std::string_view source) { std::cerr << source << '\n'; };
  tune::testbed bed(device, settings);
  setup.limits = detail::limits_of(bed.owner());
  std::vector<tune::tuning_job> jobs;
  for (const tune::workload& work :
       tools::select(workloads_for(given, bed), given.only, "workload"))
    jobs.push_back({work, file.load(work), built_in_for(work, built_in)});

  progress_bar bar;
  setup.make_runner = [&](const tune::workload& work) { return make_device_runner(bed, work); };
  setup.save = [&](const auto& work, const auto& state) { file.save(work, state); };
  setup.may_go_on = [&](const tune::workload& work) {
    const double part = std::min(seconds() / given.budget_seconds, 1.0);
    bar.show(work.name, static_cast<std::uint64_t>(1000 * part), 1000);
    return part < 1 && !is_interrupted;
  };
  // After the first build, at which some drivers put in handlers of their own.
  catch_interruptions();
  tune::run_session(jobs, setup);
  bar.erase();

  const show::tuning_summary summary{built_in.identity(), target.string(), seconds(),
                                     is_interrupted, jobs};
  print(given.json ? show::json(summary) : show::terminal(summary));
  for (const tune::tuning_job& job : jobs) {
    if (job.failure && job.failure->result != tune::outcome::refused)
      throw error(
          detail::concat("the defaults fail on ", job.work.name, ": ", job.failure->reason));
  }
}

}  // namespace histocl::cli
