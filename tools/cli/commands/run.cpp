#include <algorithm>

#include <cli/axes/request.hpp>
#include <cli/commands/commands.hpp>
#include <cli/job.hpp>

namespace histocl::cli {
namespace {

void dispatch(const options& given) {
  if (given.verb == command::devices) return list_devices(given);
  if (given.verb == command::tune) return run_tune(given);
  if (given.verb == command::selftest) return run_selftest(given);
  job work(given);
  switch (given.verb) {
    case command::hist:
      return run_hist(work);
    case command::group:
      return run_group(work);
    case command::digitize:
      return run_digitize(work);
    case command::count:
      return run_count(work);
    case command::quantile:
      return run_quantile(work);
    case command::unique:
      return run_unique(work);
    default:
      return run_scan(work);
  }
}

}  // namespace

void run(const options& given) {
  try {
    dispatch(given);
  } catch (const build_error& failure) {
    if (user_code(given).empty()) throw;
    const std::string& log = failure.log();
    const std::size_t start = std::min(log.find("error"), log.size());
    throw argument_error(detail::concat(user_code(given), " must be OpenCL C over x: ",
                                        log.substr(start, log.find('\n', start) - start)));
  }
}

}  // namespace histocl::cli
