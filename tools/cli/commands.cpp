#include <cli/commands.hpp>

#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>

#include <cli/axis_choice.hpp>
#include <cli/quiet_stderr.hpp>
#include <cli/show/show.hpp>
#include <common/devices.hpp>
#include <files/formats.hpp>
#include <files/read.hpp>
#include <files/write.hpp>
#include <histocl/histocl.hpp>

namespace histocl::cli {
namespace {

files::array read_input(const options& given) {
  std::vector<std::string> outputs = given.outputs;
  if (given.offsets) outputs.push_back(*given.offsets);
  if (given.items) outputs.push_back(*given.items);
  files::check_outputs(outputs, {given.input, given.axis.edges.value_or(given.input)});

  files::array samples = files::read_samples(given.input, given.raw_type);
  if (samples.channels > 1) {
    throw argument_error(detail::concat(given.input, ": it has ", samples.channels,
                                        " channels; only grey images can be read"));
  }
  return samples;
}

scalar_type sum_type(scalar_type samples, bool has_fp64) {
  if (is_integer(samples)) return is_signed(samples) ? scalar_type::int64 : scalar_type::uint64;
  return has_fp64 ? scalar_type::float64 : std::max(samples, scalar_type::float32);
}

/// A sum that has wrapped moves against the sample that was added.
void refuse_overflow(const files::array& samples, const files::array& sums, bool is_inclusive) {
  for (std::size_t i = 1; i < sums.size(); ++i) {
    if ((samples[is_inclusive ? i : i - 1] < 0) != (sums[i] < sums[i - 1])) {
      throw argument_error(detail::concat("sum ", i, " does not fit in ", sums.type));
    }
  }
}

/// C would take `x > 0,5` for `5`, which is always true.
void refuse_bare_comma(const std::string& condition) {
  int depth = 0;
  for (const char c : condition) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (c == ',' && depth == 0) {
      throw argument_error(detail::concat("--where '", condition, "' has a comma; write decimals ",
                                          "with a point, and join conditions with &&"));
    }
  }
}

/// One command's input, on the host and on the chosen device, and the files it will write.
class job {
 public:
  explicit job(const options& given)
      : given_(given), call_{.policy = given.policy}, host_(read_input(given)) {
    for (const std::string& note : call_.policy.notes()) std::cerr << "histocl: " << note << '\n';
  }

  void hist() {
    const axis bins = choose_axis(given_.axis, host_);
    const histogram_result result =
        timed("count", [&] { return histogram(runtime_, samples_, bins, queue_, call_); });
    const show::binned shown = describe(bins, result.counts);
    for (const std::string& path : given_.outputs) {
      const std::string kind = files::extension_of(path);
      written_.write(path, kind == ".npy"   ? files::encode_npy(files::array::of(result.counts))
                           : kind == ".csv" ? show::csv(shown)
                                            : show::svg(shown));
    }
    finish(given_.json ? show::json(shown) : given_.outputs.empty() ? show::terminal(shown) : "");
  }

  void group() {
    const axis bins = choose_axis(given_.axis, host_);
    const grouping_result result = timed("count, scan and fill", [&] {
      return histocl::group(runtime_, samples_, bins, queue_, call_);
    });
    if (given_.offsets)
      written_.write(*given_.offsets, files::encode_npy(files::array::of(result.offsets)));
    if (given_.items)
      written_.write(*given_.items, files::encode_npy(files::array::of(result.items)));
    if (given_.json) return finish(show::json(result.offsets, result.items));
    if (given_.offsets || given_.items) return finish("");

    std::vector<std::uint64_t> sizes(bins.extent());
    std::transform(result.offsets.begin() + 1, result.offsets.end(), result.offsets.begin(),
                   sizes.begin(), std::minus());
    finish(show::terminal(describe(bins, std::move(sizes)), &result.items));
  }

  void count() {
    refuse_bare_comma(given_.where);
    try {
      const std::uint64_t matches = timed("count", [&] {
        std::optional<quiet_stderr> quiet;
        if (!given_.show_source) quiet.emplace();
        return count_if(runtime_, samples_, given_.where, queue_, call_);
      });
      finish(detail::concat(matches, "\n"));
    } catch (const build_error& failure) {
      const std::string& log = failure.log();
      const std::size_t start = std::min(log.find("error"), log.size());
      throw argument_error(detail::concat("--where '", given_.where, "' must be OpenCL C over x: ",
                                          log.substr(start, log.find('\n', start) - start)));
    }
  }

  void scan() {
    const bool has_fp64 =
        detail::resolver(call_.policy, detail::limits_of(runtime_)).limits().has_fp64;
    const scalar_type type = sum_type(host_.type, has_fp64);
    const view output = allocate(runtime_, type, host_.size());
    const files::array sums = timed("scan", [&] {
      histocl::scan(runtime_, samples_, output, given_.inclusive ? inclusive() : exclusive(),
                    queue_, call_);
      return visit_type(type,
                        [&]<class T>(T) { return files::array::of(download<T>(output, queue_)); });
    });
    if (is_integer(type)) refuse_overflow(host_, sums, given_.inclusive);
    for (const std::string& path : given_.outputs) written_.write(path, files::encode_npy(sums));
    finish("");
  }

 private:
  /// The first run compiles, so --time takes a second.
  template <class Work>
  std::invoke_result_t<Work> timed(std::string_view what, const Work& work) {
    auto result = work();
    if (given_.time) {
      const auto start = std::chrono::steady_clock::now();
      work();
      const std::chrono::duration<double, std::milli> taken =
          std::chrono::steady_clock::now() - start;
      timing_ << what << " took " << std::fixed << std::setprecision(2) << taken.count()
              << " ms on " << device_.name() << ", read-back included\n";
    }
    return result;
  }

  show::binned describe(const axis& bins, std::vector<std::uint64_t> counts) const {
    return {.title = given_.input == "-" ? "standard input"
                                         : std::filesystem::path(given_.input).filename().string(),
            .edges = bins.edges(host_.type),
            .counts = std::move(counts),
            .samples = host_.size(),
            .has_flow = bins.options().outside == outside::flow,
            .is_closed = bins.options().closed,
            .is_even = bins.kind() != axis_kind::variable};
  }

  void finish(const std::string& printed) {
    if (!(std::cout << printed << std::flush)) throw error("standard output can't be written");
    written_.commit();
    std::cerr << timing_.str();
  }

  runtime_options source_printer() const {
    if (!given_.show_source) return {};
    return {.on_build = [](std::string_view source) { std::cerr << source << '\n'; }};
  }

  const options& given_;
  call_options call_;
  files::array host_;
  compute::device device_ = tools::select_device(given_.device);
  compute::context context_{device_};
  compute::command_queue queue_{context_, device_};
  runtime runtime_{queue_, source_printer()};
  view samples_ = upload(runtime_, host_.type, host_.size(), host_.bytes.data());
  files::pending_files written_;
  std::ostringstream timing_;
};

void list_devices(const options& given) {
  const compute::device chosen = tools::select_device(given.device);
  std::vector<show::device> listed;
  for (const compute::device& device : tools::all_devices()) {
    const detail::device_limits limits = detail::query_limits(device.id());
    listed.push_back({limits, tools::type_of(device), device.platform().name(),
                      device.driver_version(), device.global_memory_size(), device == chosen});
  }
  std::cout << (given.json ? show::json(listed) : show::terminal(listed));
}

}  // namespace

void run(const options& given) {
  switch (given.verb) {
    case command::devices:
      return list_devices(given);
    case command::hist:
      return job(given).hist();
    case command::group:
      return job(given).group();
    case command::count:
      return job(given).count();
    case command::scan:
      return job(given).scan();
  }
}

}  // namespace histocl::cli
