#include <cli/axes/choice.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <boost/multiprecision/cpp_int.hpp>

#include <cli/axes/request.hpp>
#include <cli/data/dataset.hpp>

namespace histocl::cli {
namespace {

using wide = boost::multiprecision::int128_t;

/// The first integer that is not below `bound`, or is above it.
wide first_integer(const number& bound, bool is_above) {
  return bound.visit([&]<class T>(T held) {
    if constexpr (std::is_integral_v<T>) {
      return wide(held) + (is_above ? 1 : 0);
    } else {
      const double near = std::clamp(held, -0x1p65, 0x1p65);
      return is_above ? wide(std::floor(near)) + 1 : wide(std::ceil(near));
    }
  });
}

/// Up to 64 bins of one whole width for the integers from `first` to `end - 1`. The last bin
/// reaches on unless it `must_stop`. Nothing if no axis can have such edges.
std::optional<axis> with_whole_widths(const wide& first, wide end, bool must_stop, outside rule) {
  if (end <= first) return std::nullopt;
  const wide width = (end - first + default_bins - 1) / default_bins;
  const auto bins = static_cast<std::size_t>((end - first + width - 1) / width);
  if (!must_stop) end = first + bins * width;
  const bool is_even = end == first + bins * width;
  if (first < std::numeric_limits<std::int64_t>::min() ||
      end > std::numeric_limits<std::uint64_t>::max() || (!is_even && rule == outside::wrap)) {
    return std::nullopt;
  }
  std::vector<number> edges;
  for (std::size_t k = 0; k <= bins; ++k) {
    const wide edge = std::min<wide>(first + k * width, end);
    edges.push_back(edge < 0 ? number(static_cast<std::int64_t>(edge))
                             : static_cast<std::uint64_t>(edge));
  }
  return is_even ? regular(bins, edges.front(), edges.back(), {.outside = rule})
                 : variable(edges, {.outside = rule});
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
  detail::require_result_size(data.segments.value_or(1), layout.slot_count());
}

std::vector<axis> axis_chooser::axes_for(purpose use) {
  std::vector<axis> axes;
  for (const axis_request& request : work_.axis_requests())
    axes.push_back(choose(request, axes.size() % work_.data().coordinates.size(), use));
  return axes;
}

axis axis_chooser::choose(const axis_request& request, std::size_t dimension, purpose use) {
  const scalar_type type = work_.data().type_of(dimension);
  const std::size_t bins = bins_for(request, type);
  const outside rule = request.rules.outside;
  const bool has_whole_widths =
      is_integer(type) && !request.bins && (request.wants_whole_widths || use == purpose::drawing);
  if (request.range && has_whole_widths) {
    return with_whole_widths(first_integer(request.range->first, false),
                             first_integer(request.range->second, request.rules.closed), true, rule)
        .value_or(*request.whole);
  }
  if (request.whole) return *request.whole;
  if (request.log_bounds)
    return logarithmic(bins, request.log_bounds->first, request.log_bounds->second, request.rules);
  if (size_of(type) == 1) {
    const int lowest = is_signed(type) ? -128 : 0;
    return regular(bins, lowest, lowest + 256, request.rules);
  }
  if (rule == outside::wrap)
    throw argument_error("an axis that wraps needs --range, or bounds in its --axis");
  const value_range found = range_of(dimension);
  axis even = covering(bins, found, rule);
  if (!found || !has_whole_widths) return even;
  return with_whole_widths(first_integer(found->minimum, false),
                           first_integer(found->maximum, true), false, rule)
      .value_or(even);
}

/// Channels share a range, so that their bins can be compared.
value_range axis_chooser::range_of(std::size_t dimension) {
  if (ranges_.empty()) {
    ranges_ = find_range(work_.devices(), make_dataset(work_.data(), work_.given()),
                         work_.call("finding the range"));
  }
  value_range all;
  for (std::size_t k = dimension; k < ranges_.size(); k += work_.data().coordinates.size())
    detail::widen_range(all, ranges_[k]);
  return all;
}

}  // namespace histocl::cli
