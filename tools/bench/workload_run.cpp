#include <bench/workload_run.hpp>

#include <filesystem>
#include <numeric>
#include <random>

#include <boost/compute/algorithm/count_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>

#include <bench/distributions.hpp>
#include <bench/oracle.hpp>

namespace histocl::bench {
namespace {

/// Spoils the outputs now, for the check that it returns.
std::function<std::size_t()> check_of(contender& device, const judge& check, const view& values,
                                      const std::optional<view>& offsets = {}) {
  device.spoil(values);
  if (offsets) device.spoil(*offsets);
  return [=, &device] {
    outcome result{download<std::uint32_t>(values, device.queue())};
    if (offsets) result.offsets = download<std::uint32_t>(*offsets, device.queue());
    return check(result);
  };
}

trial prepare_bytes(contender& device, const job& task, const policy& chosen) {
  std::vector<std::size_t> active(task.work.active_channels());
  std::iota(active.begin(), active.end(), 0);
  const view bytes = device.data().slice(0, task.pixels() * task.work.channels);
  const dataset pixels = channels(interleaved(bytes, task.work.channels).select(active));
  return prepare_counts(device, pixels, integer(0, 256), chosen, task.check);
}

/// A name for one, which is removed with the last copy.
std::shared_ptr<std::filesystem::path> temporary_folder() {
  const std::string name = detail::concat("histocl-bench-", std::random_device()());
  return {new std::filesystem::path(std::filesystem::temp_directory_path() / name),
          [](const std::filesystem::path* folder) {
            std::error_code ignored;
            std::filesystem::remove_all(*folder, ignored);
            delete folder;
          }};
}

/// Gives the runtime for each run.
std::function<runtime()> runtimes_for(contender& device, fresh_start start) {
  if (start == fresh_start::none) return [&device] { return device.owner(); };
  const auto cache = start == fresh_start::from_cache ? temporary_folder() : nullptr;
  return [cache, &device] {
    return runtime(device.queue(), {.use_user_tuning = false, .cache_folder = cache ? *cache : ""});
  };
}

/// The time includes set-up: by the one-call function, or by making a plan.
trial prepare_from_nothing(contender& device, const job& task, const view& samples,
                           const policy& chosen) {
  const auto counts = std::make_shared<std::vector<std::uint64_t>>();
  const call_options options{chosen};
  return {[=, &device, next_runtime = runtimes_for(device, task.work.start)] {
            const axis bins = regular(task.work.bins, 0, 1);
            if (task.work.is_one_call) {
              *counts = histogram(next_runtime(), samples, bins, device.queue(), options).counts;
              return;
            }
            auto plan = plan_histogram(next_runtime(), samples, bins, {.policy = chosen});
            const histogram_output output = plan.make_output();
            plan.enqueue(device.queue(), samples, output);
            *counts = detail::download_widened(output.counts, device.queue());
          },
          [=] {
            return task.check({{counts->begin(), counts->end()}});
          }};
}

/// The outputs are made beforehand, and so may be checked as those of any grouping are.
trial prepare_first_grouping(contender& device, const job& task, const view& samples,
                             const policy& chosen) {
  const auto make_plan = [=, next_runtime = runtimes_for(device, task.work.start)] {
    return plan_grouping(next_runtime(), samples, regular(task.work.bins, 0, 1),
                         {.policy = chosen});
  };
  const groups output = make_plan().make_output();
  return {[=, &device] {
            auto plan = make_plan();
            plan.enqueue(device.queue(), samples, output);
            device.queue().finish();
          },
          check_of(device, task.check, output.items, output.offsets)};
}

trial prepare_count_if(contender& device, const job& task, const view& samples,
                       const policy& chosen) {
  auto plan = plan_count_if(device.owner(), samples, compute::_1 > 0.5F, {.policy = chosen});
  const count_if_output output = plan.make_output();
  device.spoil(output.count);
  return {device.runner(std::move(plan), samples, output), [=, &device] {
            const std::uint64_t count =
                download<std::uint64_t>(output.count, device.queue()).front();
            return task.check(
                {{static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX))}});
          }};
}

trial prepare_histocl(contender& device, const job& task, const policy& chosen) {
  const workload& work = task.work;
  if (work.is_of_bytes()) return prepare_bytes(device, task, chosen);

  const view samples(device.data().buffer(),
                     work.kind == operation::scan ? scalar_type::uint32 : scalar_type::float32,
                     task.floats());
  if (work.kind == operation::grouping && work.start != fresh_start::none)
    return prepare_first_grouping(device, task, samples, chosen);
  if (work.is_one_call || work.start != fresh_start::none)
    return prepare_from_nothing(device, task, samples, chosen);
  if (work.kind == operation::count_if) return prepare_count_if(device, task, samples, chosen);
  if (work.kind == operation::scan) {
    auto plan = plan_scan(device.owner(), samples, exclusive(), {.policy = chosen});
    const scan_output output = plan.make_output();
    return {device.runner(std::move(plan), samples, output),
            check_of(device, task.check, output.values)};
  }
  const axis bins =
      work.kind == operation::listed_histogram ? variable(task.edges) : regular(work.bins, 0, 1);
  if (work.kind != operation::grouping)
    return prepare_counts(device, samples, bins, chosen, task.check);
  auto plan = plan_grouping(device.owner(), samples, bins, {.policy = chosen});
  const groups output = plan.make_output();
  return {device.runner(std::move(plan), samples, output),
          check_of(device, task.check, output.items, output.offsets)};
}

std::optional<trial> prepare_boost_compute(contender& device, const job& task) {
  const auto size = static_cast<std::ptrdiff_t>(task.floats());
  if (task.work.kind == operation::count_if) {
    const auto count = std::make_shared<std::uint32_t>();
    const auto run = [=, &device] {
      const compute::buffer_iterator<float> first(device.data().buffer(), 0);
      *count = static_cast<std::uint32_t>(
          compute::count_if(first, first + size, compute::_1 > 0.5F, device.queue()));
    };
    return trial{run, [=] { return task.check({{*count}}); }};
  }
  if (task.work.kind != operation::scan) return std::nullopt;
  const view sums = allocate(device.owner(), scalar_type::uint32, task.floats());
  const auto run = [=, &device] {
    const compute::buffer_iterator<cl_uint> first(device.data().buffer(), 0);
    compute::exclusive_scan(first, first + size,
                            compute::buffer_iterator<cl_uint>(sums.buffer(), 0), device.queue());
    device.queue().finish();
  };
  return trial{run, check_of(device, task.check, sums)};
}

/// They cover every sample.
std::vector<float> listed_edges(const job& task) {
  const std::uint32_t bins = task.work.bins;
  std::vector<float> some(task.work.spacing == edge_spacing::quantiles ? 100 * bins : 0);
  for (std::size_t k = 0; k < some.size(); ++k)
    some[k] = task.as_floats()[mixed(k) % task.floats()];
  std::ranges::sort(some);
  std::vector<float> edges = {0};
  for (std::size_t i = 1; i < bins; ++i) {
    const float unit = static_cast<float>(i) / static_cast<float>(bins);
    edges.push_back(task.work.spacing == edge_spacing::squares ? unit * unit
                    : some.empty()                             ? logarithmic_sample(unit)
                                                               : some[100 * i]);
  }
  edges.push_back(1);
  return edges;
}

}  // namespace

trial prepare_counts(contender& device, const dataset& samples, const axis& bins,
                     const policy& chosen, const judge& check) {
  auto plan = plan_histogram(device.owner(), samples, bins, {.policy = chosen});
  const histogram_output output = plan.make_output();
  return {device.runner(std::move(plan), samples, output), check_of(device, check, output.counts)};
}

void run_workload(referee& rows, contender& device, job task, std::string_view distribution) {
  if (task.work.kind == operation::listed_histogram) task.edges = listed_edges(task);
  const oracle truth(task);
  job ours = task;
  ours.check = exactly([&](const outcome& result) { truth.check(result); });
  job theirs = task;
  theirs.check = [&](const outcome& result) { return truth.check_peer(result); };

  contest row{task.work.name, std::string(distribution),
              [&](const policy& chosen) { return prepare_histocl(device, ours, chosen); }};
  row.is_brief = task.floats() <= 1 << 20;
  row.peers.push_back({"read", [&] { return device.floor(task.bytes); }});
  const bool has_peers = rows.has_peers() && task.work.start == fresh_start::none;
  if (has_peers && device.is_cpu()) {
    row.peers.push_back({"OpenMP", [&] { return prepare_openmp_loop(theirs); }});
    row.peers.push_back({"Boost.Histogram", [&] { return prepare_boost_histogram(theirs); }});
    row.peers.push_back({"counting sort", [&] { return prepare_counting_sort(theirs); }});
    row.peers.push_back({"Boost.Compute", [&] { return prepare_boost_compute(device, theirs); }});
#ifdef HISTOCL_HAS_OPENCV
    row.peers.push_back({"OpenCV", [&] { return prepare_opencv(theirs); }});
#endif
  }
  if (const std::optional<cub_peer>& cub = device.cub(); cub && has_peers) {
    row.peers.push_back({.name = "CUB",
                         .prepare = [&, prepare = cub->prepare] { return prepare(theirs); },
                         .may_fail = task.work.bins > 1 << 20});
    const workload& work = task.work;
    if (work.kind == operation::even_histogram && work.bins >= fewest_bins_for_atomics) {
      row.peers.push_back(
          {"atomics", [&, prepare = cub->prepare_atomics] {
             return prepare({.items = task.floats(), .side = work.bins, .check = theirs.check});
           }});
    }
  }
  rows.hold(row);
}

}  // namespace histocl::bench
