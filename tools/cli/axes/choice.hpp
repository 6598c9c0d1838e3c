#pragma once

#include <vector>

#include <cli/job.hpp>

namespace histocl::cli {

/// Refuses a result of too many bins before any pass over the samples. The library would see only
/// one channel where each takes a pass.
void check_result_size(const std::vector<axis_request>& requests, const inputs& data);

/// The axes that the options describe, with what they leave out taken from the samples: one for
/// each dimension, or that many for each channel in turn.
std::vector<axis> choose_axes(job& work);

}  // namespace histocl::cli
