#pragma once

// The kernels that anyone would write first: a global atomic for each item.

#include <bench/peers/peers.hpp>

namespace histocl::bench {

trial prepare_atomics(const atomics_job& task, const float* on_device);
trial prepare_atomics(const grid_job& task, const void* on_device);

}  // namespace histocl::bench
