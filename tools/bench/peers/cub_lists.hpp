#pragma once

#include <bench/peers/peers.hpp>

namespace histocl::bench {

/// On the device's copy of the job's samples.
trial prepare_cuda_lists(const list_job& task, const float* on_device, list_peer peer);

}  // namespace histocl::bench
