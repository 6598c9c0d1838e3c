#include <cli/data/passes.hpp>

#include <utility>

namespace histocl::cli {
namespace {

/// The results of `call(samples, their_axes)`, pass by pass.
template <class Call>
auto for_each_pass(const std::vector<dataset>& passes, const std::vector<axis>& axes,
                   const Call& call) {
  const std::size_t dimensions = passes.front().dimensions();
  const bool takes_all = passes.size() == 1 || axes.size() == dimensions;
  std::vector<decltype(call(passes.front(), axes))> results;
  results.reserve(passes.size());
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    results.push_back(call(
        passes[pass], takes_all ? axes : detail::slice_of(axes, pass * dimensions, dimensions)));
  }
  return results;
}

template <class T>
void append_all(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

void append_bins(histogram_result& all, const histogram_result& more) {
  append_all(all.counts, more.counts);
  all.weights.resize(more.weights.size());
  for (std::size_t column = 0; column < all.weights.size(); ++column) {
    for (const statistic kind : statistics)
      append_all(all.weights[column][kind], more.weights[column][kind]);
  }
}

histogram_result join_channels(const std::vector<histogram_result>& parts) {
  histogram_result all{{}, {}, parts.front().segments, {0}};
  for (const histogram_result& channel : parts) {
    append_all(all.axes, channel.axes);
    append_all(all.sample_types, channel.sample_types);
    all.channel_offsets.push_back(all.channel_offsets.back() + channel.channel_offsets.back());
    all.samples += channel.samples;
    all.dropped += channel.dropped;
  }
  all.shape = detail::shape_of(all);
  for (std::size_t segment = 0; segment < all.segments.value_or(1); ++segment) {
    for (const histogram_result& channel : parts) append_bins(all, channel.part(segment, 0));
  }
  return all;
}

grouping_result join_channels(const std::vector<grouping_result>& parts, std::size_t segments) {
  grouping_result all{{0}, {}};
  for (std::size_t segment = 0; segment < segments; ++segment) {
    for (const auto& [offsets, items] : parts) {
      const std::size_t bins = (offsets.size() - 1) / segments;
      for (std::size_t bin = segment * bins; bin < (segment + 1) * bins; ++bin) {
        all.items.insert(all.items.end(), items.data() + offsets[bin],
                         items.data() + offsets[bin + 1]);
        all.offsets.push_back(all.items.size());
      }
    }
  }
  return all;
}

std::vector<std::int32_t> join_channels(const std::vector<std::vector<std::int32_t>>& parts) {
  std::vector<std::int32_t> all;
  all.reserve(parts.size() * parts.front().size());
  for (std::size_t item = 0; item < parts.front().size(); ++item) {
    for (const std::vector<std::int32_t>& channel : parts) all.push_back(channel[item]);
  }
  return all;
}

}  // namespace

std::vector<value_range> range_of(job& work, const std::vector<dataset>& passes) {
  std::vector<value_range> ranges;
  for (const dataset& samples : passes)
    append_all(ranges, find_range(work.devices(), samples, work.call("finding the range")));
  return ranges;
}

histogram_result histogram_of(job& work, const std::vector<dataset>& passes,
                              const std::vector<axis>& axes) {
  auto parts =
      for_each_pass(passes, axes, [&](const dataset& samples, const std::vector<axis>& own) {
        return histogram(work.devices(), samples, own, work.call("counting"));
      });
  return parts.size() == 1 ? std::move(parts.front()) : join_channels(parts);
}

grouping_result grouping_of(job& work, const std::vector<dataset>& passes,
                            const std::vector<axis>& axes) {
  auto parts =
      for_each_pass(passes, axes, [&](const dataset& samples, const std::vector<axis>& own) {
        return group(work.owner(), samples, own, work.queue(), work.call());
      });
  return parts.size() == 1 ? std::move(parts.front())
                           : join_channels(parts, work.data().segments.value_or(1));
}

std::vector<std::int32_t> bins_of(job& work, const std::vector<dataset>& passes,
                                  const std::vector<axis>& axes) {
  auto parts =
      for_each_pass(passes, axes, [&](const dataset& samples, const std::vector<axis>& own) {
        return digitize(work.owner(), samples, own, work.queue(), work.call());
      });
  return parts.size() == 1 ? std::move(parts.front()) : join_channels(parts);
}

}  // namespace histocl::cli
