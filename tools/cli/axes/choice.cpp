#include <cli/axes/choice.hpp>

#include <algorithm>

#include <cli/axes/request.hpp>
#include <cli/data/dataset.hpp>
#include <cli/data/passes.hpp>

namespace histocl::cli {
namespace {

/// Channels share a range, so that their bins can be compared.
value_range range_over_channels(const std::vector<value_range>& ranges, std::size_t dimension,
                                std::size_t dimensions) {
  value_range all;
  for (std::size_t index = dimension; index < ranges.size(); index += dimensions) {
    const value_range& one = ranges[index];
    if (!one) continue;
    all = bounds{std::min(all.value_or(*one).minimum, one->minimum),
                 std::max(all.value_or(*one).maximum, one->maximum)};
  }
  return all;
}

std::size_t bins_for(const axis_request& request, scalar_type samples) {
  return request.bins.value_or(size_of(samples) == 1 ? 256 : default_bins);
}

}  // namespace

void check_result_size(const std::vector<axis_request>& requests, const inputs& data) {
  const std::size_t dimensions = data.coordinates.size();
  std::vector<axis> same_extents;
  for (const axis_request& request : requests) {
    const scalar_type type = data.type_of(same_extents.size() % dimensions);
    same_extents.push_back(
        request.whole ? *request.whole
                      : regular(bins_for(request, type), 0, 1, {.outside = request.rules.outside}));
  }
  const detail::bin_layout layout(same_extents, data.channels(), dimensions);
  detail::require_result_size(data.segments.value_or(1), layout.slots());
}

std::vector<axis> choose_axes(job& work) {
  const std::size_t dimensions = work.data().coordinates.size();
  std::vector<value_range> ranges;
  std::vector<axis> axes;
  for (const axis_request& request : work.axis_requests()) {
    const std::size_t dimension = axes.size() % dimensions;
    const scalar_type type = work.data().type_of(dimension);
    const std::size_t bins = bins_for(request, type);
    if (request.whole) {
      axes.push_back(*request.whole);
    } else if (request.log_bounds) {
      const auto [lo, hi] = *request.log_bounds;
      axes.push_back(logarithmic(bins, lo, hi, request.rules));
    } else if (size_of(type) == 1) {
      const int lowest = is_signed(type) ? -128 : 0;
      axes.push_back(regular(bins, lowest, lowest + 256, request.rules));
    } else {
      if (request.rules.outside == outside::wrap) {
        throw argument_error("an axis that wraps needs --range, or bounds in its --axis");
      }
      if (ranges.empty()) ranges = range_of(work, make_passes(work.data(), work.given()));
      axes.push_back(covering(bins, range_over_channels(ranges, dimension, dimensions),
                              request.rules.outside));
    }
  }
  return axes;
}

}  // namespace histocl::cli
