#pragma once

#include <string>
#include <vector>

#include <bench/features.hpp>
#include <bench/grid.hpp>
#include <bench/lists.hpp>
#include <bench/steps.hpp>
#include <bench/workload.hpp>

namespace histocl::bench {

struct selection {
  std::vector<workload> workloads;
  std::vector<feature> features;
  std::vector<grid_axis> grid;
  std::vector<list_case> lists;
  std::vector<step_case> steps;
};

/// Those that `only` names, in full or up to a dash; "features" stands for all of those. By default
/// the features, and the workloads with a target on the device.
selection choose_workloads(const std::vector<std::string>& only, bool on_cpu);

}  // namespace histocl::bench
