#include <algorithm>
#include <functional>

#include <cli/axes/choice.hpp>
#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/describe.hpp>
#include <cli/show/show.hpp>

namespace histocl::cli {
namespace {

/// Bins are numbered as in the histogram.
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

grouping_result grouping_of(job& work, const std::vector<axis>& axes) {
  const std::size_t dimensions = work.data().coordinates.size();
  std::vector<grouping_result> parts;
  for (const dataset& channel : make_channels(work.data(), work.given(), &work.owner())) {
    const std::vector<axis> own =
        detail::slice_of(axes, parts.size() * dimensions % axes.size(), dimensions);
    parts.push_back(
        group(work.owner(), channel, own, work.given().order, work.queue(), work.call()));
  }
  return parts.size() == 1 ? std::move(parts.front())
                           : join_channels(parts, work.data().segments.value_or(1));
}

}  // namespace

void run_group(job& work) {
  const options& given = work.given();
  const bool is_listed = !given.json && given.offsets.empty() && given.items.empty();
  const std::vector<axis> axes =
      axis_chooser(work).axes_for(is_listed ? purpose::drawing : purpose::data);
  const grouping_result result =
      work.timed("count, scan and fill", [&] { return grouping_of(work, axes); });

  if (!given.offsets.empty())
    work.outputs().write_npy(given.offsets, files::array::of(result.offsets));
  if (!given.items.empty()) work.outputs().write_npy(given.items, files::array::of(result.items));
  if (given.json) return work.finish(show::json(result.offsets, result.items));
  if (!is_listed) return work.finish("");

  std::vector<std::uint64_t> sizes(result.offsets.size() - 1);
  std::transform(result.offsets.begin() + 1, result.offsets.end(), result.offsets.begin(),
                 sizes.begin(), std::minus());
  work.finish(show::terminal(describe(work.data(), given, axes, sizes), result.items));
}

}  // namespace histocl::cli
