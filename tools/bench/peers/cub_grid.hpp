#pragma once

#include <bench/peers/peers.hpp>

namespace histocl::bench {

/// `HistogramEven` on the device's copy of the job's data. Nothing for `float` levels where they
/// would change nothing.
std::optional<trial> prepare_cub_grid(const grid_job& task, const void* on_device,
                                      cub_levels levels);

}  // namespace histocl::bench
