#pragma once

#include <cstdint>
#include <vector>

#include <cli/data/inputs.hpp>
#include <cli/show/report.hpp>
#include <histocl/axis/axis.hpp>

namespace histocl::cli {

/// The report of these counts, with its axes and channels named after the files.
show::report describe(const inputs& data, const options& given, const std::vector<axis>& axes,
                      const std::vector<std::uint64_t>& counts);

}  // namespace histocl::cli
