#include <numeric>

#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/job.hpp>

namespace histocl::cli {
namespace {

/// Whether the file can be read flat, in one pass for any number of channels.
bool takes_every_sample(const inputs& data) {
  const sample_file& file = data.files.front();
  std::vector<std::size_t> all(file.columns);
  std::iota(all.begin(), all.end(), std::size_t{0});
  return file.chosen == all && !data.region && data.masks.empty() && !data.segments;
}

/// One for each segment, over all channels.
std::vector<std::uint64_t> count_matches(job& work) {
  const inputs& data = work.data();
  if (takes_every_sample(data)) {
    return {count_if(work.devices(), place(data.files.front().values), work.given().where,
                     work.call("counting"))};
  }
  // count_if takes no segments, but a histogram of one bin does.
  const histogram_result result = histogram(work.devices(), make_dataset(data, work.given()),
                                            custom(1, "0"), work.call("counting"));
  std::vector<std::uint64_t> matches(result.segments.value_or(1));
  for (std::size_t cell = 0; cell < result.counts.size(); ++cell)
    matches[cell / result.channels()] += result.counts[cell];
  return matches;
}

}  // namespace

void run_count(job& work) {
  std::string printed;
  for (const std::uint64_t matches : work.timed("count", [&] { return count_matches(work); }))
    printed += detail::concat(matches, "\n");
  work.finish(printed);
}

}  // namespace histocl::cli
