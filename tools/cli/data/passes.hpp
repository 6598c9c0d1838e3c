#pragma once

// Library calls over the datasets of `make_passes`, with the result that one call over all their
// channels would have. `axes` are those of `choose_axes`.

#include <cstdint>
#include <vector>

#include <cli/job.hpp>

namespace histocl::cli {

std::vector<value_range> range_of(job& work, const std::vector<dataset>& passes);

histogram_result histogram_of(job& work, const std::vector<dataset>& passes,
                              const std::vector<axis>& axes);

/// Bins are numbered as in the histogram.
grouping_result grouping_of(job& work, const std::vector<dataset>& passes,
                            const std::vector<axis>& axes);

/// As [item][channel].
std::vector<std::int32_t> bins_of(job& work, const std::vector<dataset>& passes,
                                  const std::vector<axis>& axes);

}  // namespace histocl::cli
