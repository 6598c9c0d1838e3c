#pragma once

#include <cstdint>
#include <vector>

#include <cli/job.hpp>

namespace histocl::cli {

/// Refuses a result of too many bins before any pass over the samples. The library would see only
/// one channel of a grouping.
void check_result_size(const std::vector<axis_request>& requests, const inputs& data);

/// Unless told otherwise, a drawing gives integers bins that all hold as many values. Bins of 1 and
/// 2 values in turn would look like a comb.
enum class purpose : std::uint8_t { data, drawing };

/// Makes the axes that the options describe, and takes what they leave out from the samples.
class axis_chooser {
 public:
  explicit axis_chooser(job& work) : work_(work) {}

  /// One for each dimension, or that many for each channel in turn.
  std::vector<axis> axes_for(purpose use);

 private:
  axis choose(const axis_request& request, std::size_t dimension, purpose use);
  value_range range_of(std::size_t dimension);

  job& work_;
  /// Found once, when they are first needed.
  std::vector<value_range> ranges_;
};

}  // namespace histocl::cli
