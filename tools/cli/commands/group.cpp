#include <algorithm>
#include <functional>

#include <cli/axes/choice.hpp>
#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/data/passes.hpp>
#include <cli/describe.hpp>
#include <cli/show/show.hpp>

namespace histocl::cli {

void run_group(job& work) {
  const options& given = work.given();
  const std::vector<axis> axes = choose_axes(work);
  const grouping_result result = work.timed("count, scan and fill", [&] {
    return grouping_of(work, make_passes(work.data(), given, {.device = &work.owner()}), axes);
  });

  if (!given.offsets.empty())
    work.outputs().write_npy(given.offsets, files::array::of(result.offsets));
  if (!given.items.empty()) work.outputs().write_npy(given.items, files::array::of(result.items));
  if (given.json) return work.finish(show::json(result.offsets, result.items));
  if (!given.offsets.empty() || !given.items.empty()) return work.finish("");

  std::vector<std::uint64_t> sizes(result.offsets.size() - 1);
  std::transform(result.offsets.begin() + 1, result.offsets.end(), result.offsets.begin(),
                 sizes.begin(), std::minus());
  work.finish(show::terminal(describe(work.data(), given, axes, sizes), result.items));
}

}  // namespace histocl::cli
