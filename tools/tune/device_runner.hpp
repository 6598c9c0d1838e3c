#pragma once

#include <memory>

#include <tune/testbed.hpp>

namespace histocl::tune {

/// Runs candidates through the public plans. It holds the workload's device memory.
std::unique_ptr<runner> make_device_runner(testbed& bed, const workload& work);

}  // namespace histocl::tune
