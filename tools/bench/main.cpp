// Times histocl beside its peers, on the same data in the same run, and checks every result.

#include <iostream>
#include <optional>
#include <utility>

#include <CLI/CLI.hpp>

#include <bench/contender.hpp>
#include <bench/distributions.hpp>
#include <bench/feature_run.hpp>
#include <bench/oracle.hpp>
#include <bench/peers/peers.hpp>
#include <bench/report.hpp>
#include <bench/selection.hpp>
#include <common/devices.hpp>
#include <files/read.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace histocl::bench {
namespace {

struct settings {
  std::string device, policy, image;
  std::vector<std::string> only, distributions;
  bool json = false, quick = false, alone = false;
};

class benchmark {
 public:
  explicit benchmark(const settings& given)
      : given_(given),
        device_(tools::select_device(given.device)),
        limits_(detail::query_limits(device_.id())),
        contender_(device_, given.policy) {}

  void run() {
    const selection chosen = choose_workloads(given_.only, limits_.is_cpu);
    const files::array image = read_image();
    const std::size_t full = std::size_t{1} << (limits_.is_cpu ? 28 : 30);
    const std::size_t size = std::min<std::size_t>(given_.quick ? full / 32 : full,
                                                   std::bit_floor(limits_.max_allocation_bytes));
    const auto is_of_bytes = [](const workload& work) {
      return work.kind == operation::byte_histogram;
    };
    std::vector<float> floats(size / sizeof(float));
    const bool needs_bytes = std::ranges::any_of(chosen.workloads, is_of_bytes) ||
                             std::ranges::any_of(chosen.features, &feature::is_of_bytes);
    std::vector<std::uint8_t> bytes(needs_bytes ? size : 0);

    std::ostream& table = given_.json ? std::cerr : std::cout;
    table << limits_.name << ", driver " << device_.driver_version() << ", " << (size >> 20)
          << " MiB of samples\n"
          << table_heading();
    std::vector<measurement> rows;
    for (const std::string_view distribution : distribution_names) {
      if (!is_wanted(distribution)) continue;
      generate(distribution, image, floats, bytes);
      const auto add = [&](const std::optional<measurement>& row) {
        if (row) table << table_row(rows.emplace_back(*row)) << std::flush;
      };
      for (const bool of_bytes : {true, false}) {
        if (of_bytes && !needs_bytes) continue;
        const void* const data = of_bytes ? static_cast<const void*>(bytes.data()) : floats.data();
        load(data, size);
        for (const workload& work : chosen.workloads) {
          if (is_of_bytes(work) != of_bytes) continue;
          add(measure({work, data, work.byte_limit != 0 ? work.byte_limit : size}, distribution));
        }
        for (const feature& shape : chosen.features) {
          if (shape.is_of_bytes == of_bytes)
            add(measure_feature(contender_, shape, data, size, distribution));
        }
      }
    }
    if (given_.json) std::cout << to_json(rows);
  }

 private:
  files::array read_image() const {
    if (!is_wanted("image")) return {};
    if (given_.image.empty()) throw argument_error("the distribution 'image' needs --image");
    files::array image = files::read_samples(given_.image);
    if (image.type != scalar_type::uint8 || image.size() == 0)
      throw argument_error("--image must have 8-bit samples");
    return image;
  }

  bool is_wanted(std::string_view distribution) const {
    if (!given_.distributions.empty())
      return std::ranges::count(given_.distributions, distribution) > 0;
    return distribution != "image" || !given_.image.empty();
  }

  void load(const void* data, std::size_t bytes) {
    contender_.load(data, bytes);
#ifdef HISTOCL_HAS_CUB
    if (!given_.alone) cub_ = load_cub(limits_.name, data, bytes);
#endif
  }

  measurement measure(const job& task, std::string_view distribution) {
    const oracle truth(task);

    const outcome ours = contender_.run_histocl(task);
    truth.check(ours);
    measurement row{task.work.name,
                    std::string(distribution),
                    ours.milliseconds,
                    {{"read", contender_.floor_milliseconds(task.bytes)}}};
    if (given_.alone) return row;

    const auto add = [&](const std::optional<outcome>& peer) {
      if (!peer) return;
      const bool agrees = peer->values == ours.values;
      row.peers.push_back({peer->name, peer->milliseconds, agrees ? 0 : truth.check_peer(*peer)});
    };
    if (limits_.is_cpu) {
      add(run_openmp_loop(task));
      add(run_boost_histogram(task));
      add(run_counting_sort(task));
      add(contender_.run_boost_compute(task));
#ifdef HISTOCL_HAS_OPENCV
      add(run_opencv(task));
#endif
    }
    if (cub_) add(cub_(task));
    return row;
  }

  const settings& given_;
  compute::device device_;
  detail::device_limits limits_;
  contender contender_;
  std::function<std::optional<outcome>(const job&)> cub_;
};

void add_options(CLI::App& app, settings& given) {
  const std::vector<std::string> distributions(distribution_names.begin(),
                                               distribution_names.end());
  app.add_option("--device", given.device, "Index, name, cpu or gpu");
  app.add_option("--only", given.only, "Workloads, such as f32-256 or group")->delimiter(',');
  app.add_option("--distribution", given.distributions, "Default: all")
      ->delimiter(',')
      ->check(CLI::IsMember(distributions));
  app.add_option("--image", given.image, "An 8-bit image to tile, as the distribution 'image'");
  app.add_option("--policy", given.policy, "KEY=VALUE,... for histocl");
  app.add_flag("--no-peers", given.alone, "Time only histocl and the read");
  app.add_flag("--quick", given.quick, "Use 1/32 of the data");
  app.add_flag("--json", given.json, "Print JSON, and the table on stderr");
}

}  // namespace
}  // namespace histocl::bench

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Keeps freed memory, as faulting in a gigabyte for each result would take most of the run.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
  try {
    histocl::bench::settings given;
    CLI::App app("Times histocl beside its peers and checks every result.", "histocl-bench");
    histocl::bench::add_options(app, given);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& fault) {
      return app.exit(fault) == 0 ? 0 : 2;
    }
    histocl::bench::benchmark(given).run();
    return 0;
  } catch (const std::exception& fault) {
    std::cerr << "histocl-bench: " << fault.what() << '\n';
    return dynamic_cast<const histocl::argument_error*>(&fault) != nullptr ? 2 : 1;
  }
}
