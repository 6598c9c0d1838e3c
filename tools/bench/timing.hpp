#pragma once

#include <vector>

#include <bench/trial.hpp>

namespace histocl::bench {

/// Each trial's median time over at least 7 runs. The trials take turns, so that other load on the
/// machine slows them alike. Each must have run once already.
std::vector<double> median_milliseconds(const std::vector<trial>& trials);

}  // namespace histocl::bench
