#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tune/workloads.hpp>

namespace histocl::tune {

/// A workload for each shape in a file that `runtime_options::shapes_file` has recorded. None has
/// more than `large_bytes` of input.
std::vector<workload> recorded_workloads(const std::string& path, std::size_t large_bytes);

}  // namespace histocl::tune
