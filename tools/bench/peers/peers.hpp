#pragma once

// What a user would pick today. Each gives a trial of the job if it can run it.

#include <functional>
#include <optional>
#include <string>

#include <bench/grid.hpp>
#include <bench/workload.hpp>

namespace histocl::bench {

std::optional<trial> prepare_openmp_loop(const job& task);
trial prepare_openmp_loop(const grid_job& task);
std::optional<trial> prepare_boost_histogram(const job& task);
std::optional<trial> prepare_counting_sort(const job& task);
std::optional<trial> prepare_opencv(const job& task);

/// CUB bins integers by a division under levels of an integer type, and by a product that may
/// round under `float` levels. Either can be the faster.
enum class cub_levels : std::uint8_t { native, floats };

struct cub_peer {
  std::function<std::optional<trial>(const job&)> prepare;
  std::function<std::optional<trial>(const grid_job&, cub_levels)> prepare_grid;
};

/// CUB, on the CUDA device of this name if there is one. Its first trial copies the data there.
std::optional<cub_peer> find_cub(const std::string& device_name, const void* data,
                                 std::size_t bytes);

}  // namespace histocl::bench
