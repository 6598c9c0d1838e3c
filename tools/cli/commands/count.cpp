#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/job.hpp>

namespace histocl::cli {

void run_count(job& work) {
  const view samples = place(work.data().files.front().values);
  const std::uint64_t matches = work.timed("count", [&] {
    return count_if(work.devices(), samples, work.given().where, work.call("counting"));
  });
  work.finish(detail::concat(matches, "\n"));
}

}  // namespace histocl::cli
