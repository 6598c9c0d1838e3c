#pragma once

#include <string>
#include <vector>

#include <bench/report.hpp>

namespace histocl::bench {

/// For each distribution and policy among the grid's rows: the geometric mean of the speed over the
/// peer's, the lowest case, and the worst growth of the time per sample at the largest size.
std::string grid_summary(const std::vector<measurement>& rows);

}  // namespace histocl::bench
