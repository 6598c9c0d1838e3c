#pragma once

// What a user would pick today. Each runs the job if it can, and otherwise gives nothing.

#include <optional>
#include <string>

#include <bench/workload.hpp>

namespace histocl::bench {

std::optional<outcome> run_openmp_loop(const job& task);
std::optional<outcome> run_boost_histogram(const job& task);
std::optional<outcome> run_counting_sort(const job& task);
std::optional<outcome> run_opencv(const job& task);

/// On the CUDA device of this name, if there is one.
std::optional<outcome> run_cub(const job& task, const std::string& device_name);

}  // namespace histocl::bench
