#pragma once

namespace histocl {
namespace detail {

HISTOCL_INLINE std::vector<std::size_t> shape_of(const histogram_result& result) {
  std::vector<std::size_t> shape;
  if (result.segments) shape.push_back(*result.segments);
  for (std::size_t k = result.dimensions(); k < result.axes.size(); ++k) {
    if (result.axes[k].extent() == result.axes[k % result.dimensions()].extent()) continue;
    shape.push_back(result.channel_offsets.back());
    return shape;
  }
  if (result.channels() > 1) shape.push_back(result.channels());
  for (std::size_t k = 0; k < result.dimensions(); ++k) shape.push_back(result.axes[k].extent());
  return shape;
}

}  // namespace detail

HISTOCL_INLINE histogram_result histogram_result::part(std::size_t segment,
                                                       std::size_t channel) const {
  using detail::slice_of;
  if (segment >= segments.value_or(1) || channel >= channels()) {
    throw argument_error(detail::concat("part: there is no segment ", segment, ", channel ",
                                        channel, " among ", segments.value_or(1), " and ",
                                        channels()));
  }
  const std::size_t first = segment * channel_offsets.back() + channel_offsets[channel];
  const std::size_t size = channel_offsets[channel + 1] - channel_offsets[channel];
  histogram_result one{.axes = slice_of(axes, channel * dimensions(), dimensions()),
                       .sample_types = slice_of(sample_types, channel * dimensions(), dimensions()),
                       .channel_offsets = {0, size},
                       .counts = slice_of(counts, first, size),
                       .offsets = slice_of(offsets, first + segment, size + 1)};
  one.shape = detail::shape_of(one);
  one.samples = detail::total_of(one.counts);
  for (const weight_result& column : weights) {
    weight_result& kept = one.weights.emplace_back();
    for (const statistic kind : statistics) kept[kind] = slice_of(column[kind], first, size);
  }
  for (const std::vector<std::uint32_t>& column : unrounded) {
    const std::size_t words = column.size() / counts.size();
    one.unrounded.push_back(slice_of(column, first * words, size * words));
  }
  one.output_type = output_type;
  return one;
}

}  // namespace histocl
