#pragma once

#include <vector>

#include <cli/job.hpp>

namespace histocl::cli {

/// The axes that the options describe, with what they leave out taken from the samples: one for
/// each dimension, or that many for each channel in turn.
std::vector<axis> choose_axes(job& work);

}  // namespace histocl::cli
