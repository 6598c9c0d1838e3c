#pragma once

// What a user would pick today. Each runs the job if it can, and otherwise gives nothing.

#include <functional>
#include <optional>
#include <string>

#include <bench/workload.hpp>

namespace histocl::bench {

std::optional<outcome> run_openmp_loop(const job& task);
std::optional<outcome> run_boost_histogram(const job& task);
std::optional<outcome> run_counting_sort(const job& task);
std::optional<outcome> run_opencv(const job& task);

/// CUB, on the CUDA device of this name, with a copy of the data. Empty if there is no such device.
std::function<std::optional<outcome>(const job&)> load_cub(const std::string& device_name,
                                                           const void* data, std::size_t bytes);

}  // namespace histocl::bench
