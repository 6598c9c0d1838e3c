#pragma once

#include <bench/peers/peers.hpp>

namespace histocl::bench {

/// On the device's copy of the job's samples or keys.
std::optional<trial> prepare_cuda_step(const step_job& task, const void* on_device);

}  // namespace histocl::bench
