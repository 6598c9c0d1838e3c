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

}  // namespace

std::vector<axis> choose_axes(job& work) {
  const std::size_t dimensions = work.data().coordinates.size();
  std::vector<value_range> ranges;
  std::vector<axis> axes;
  for (const axis_request& request :
       requests_from(work.given().axis, work.data().channels(), dimensions)) {
    const std::size_t dimension = axes.size() % dimensions;
    const scalar_type type = work.data().type_of(dimension);
    if (request.whole) {
      axes.push_back(*request.whole);
    } else if (size_of(type) == 1) {
      const int lowest = is_signed(type) ? -128 : 0;
      axes.push_back(regular(request.bins.value_or(256), lowest, lowest + 256, request.rules));
    } else {
      if (request.rules.outside == outside::wrap) {
        throw argument_error("an axis that wraps needs --range, or bounds in its --axis");
      }
      if (ranges.empty()) ranges = range_of(work, make_passes(work.data(), work.given()));
      axes.push_back(covering(request.bins.value_or(64),
                              range_over_channels(ranges, dimension, dimensions),
                              request.rules.outside));
    }
  }
  return axes;
}

}  // namespace histocl::cli
