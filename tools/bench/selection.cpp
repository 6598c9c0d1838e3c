#include <bench/selection.hpp>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::bench {
namespace {

std::vector<workload> warm_workloads() {
  using enum operation;
  return {{"u8-256", byte_histogram, 256},
          {"rgb-256", byte_histogram, 256, 3},
          {"rgba-256", byte_histogram, 256, 4},
          {"f32-100", even_histogram, 100},
          {"f32-256", even_histogram, 256},
          {"f32-1000", even_histogram, 1000},
          {"f32-8192", even_histogram, 8192},
          {"f32-32768", even_histogram, 1 << 15},
          {"f32-65536", even_histogram, 1 << 16},
          {"f32-262144", even_histogram, 1 << 18},
          {"f32-1048576", even_histogram, 1 << 20},
          {"f32-4194304", even_histogram, 1 << 22},
          {"f32-16777216", even_histogram, 1 << 24},
          {"f32-edges-256", listed_histogram, 256},
          {"f32-log-100", listed_histogram, 100, 1, 0, false, edge_spacing::logarithmic},
          {"f32-log-2000", listed_histogram, 2000, 1, 0, false, edge_spacing::logarithmic},
          {"f32-quantiles-10000", listed_histogram, 10000, 1, 0, false, edge_spacing::quantiles},
          {"f32-small", even_histogram, 256, 1, sizeof(float) << 16},
          {"f32-small-call", even_histogram, 256, 1, sizeof(float) << 16, true},
          {"group-256", grouping, 256},
          {"group-4096", grouping, 4096},
          {"group-65536", grouping, 1 << 16},
          {"group-1048576", grouping, 1 << 20},
          {"scan", scan},
          {"count_if", count_if}};
}

/// Each is timed from source, and from the cache on disk.
std::vector<workload> first_workloads() {
  using enum operation;
  const std::vector<workload> jobs = {
      {"first-call", even_histogram, 256, 1, sizeof(float) << 16, true},
      {"first-plan-1000", even_histogram, 1000},
      {"first-plan-16384", even_histogram, 1 << 14},
      {"first-plan-262144", even_histogram, 1 << 18},
      {"first-group-4096", grouping, 4096}};
  std::vector<workload> all;
  for (workload each : jobs) {
    each.start = fresh_start::from_source;
    all.push_back(each);
    each.name += "-cached";
    each.start = fresh_start::from_cache;
    all.push_back(each);
  }
  return all;
}

}  // namespace

selection choose_workloads(const std::vector<std::string>& only, bool on_cpu) {
  const std::vector<std::string> cpu = {"u8",        "rgb",  "f32-256",  "f32-65536",
                                        "group-256", "scan", "count_if", "features"};
  const std::vector<std::string> gpu = {"u8",   "rgba",     "f32",     "group",
                                        "scan", "count_if", "features"};
  selection chosen;
  for (const std::string& name : !only.empty() ? only : on_cpu ? cpu : gpu) {
    std::string known;
    bool is_known = false;
    const auto take = [&](const auto& all, auto& taken, bool takes_all) {
      for (const auto& each : all) {
        known += " " + each.name;
        if (!takes_all && each.name != name && !each.name.starts_with(name + "-")) continue;
        taken.push_back(each);
        is_known = true;
      }
    };
    take(warm_workloads(), chosen.workloads, false);
    take(first_workloads(), chosen.workloads, false);
    take(all_features(), chosen.features, name == "features");
    take(all_grid_axes(), chosen.grid, false);
    take(all_list_cases(), chosen.lists, false);
    take(all_step_cases(), chosen.steps, false);
    if (!is_known)
      throw argument_error(detail::concat("--only: no workload '", name, "' among", known));
  }
  return chosen;
}

}  // namespace histocl::bench
