#include <algorithm>

#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/job.hpp>
#include <cli/notes.hpp>
#include <files/read.hpp>
#include <histocl/detail/tuning/resolver.hpp>

namespace histocl::cli {
namespace {

scalar_type sum_type(scalar_type samples, bool has_fp64) {
  if (is_integer(samples)) return is_signed(samples) ? scalar_type::int64 : scalar_type::uint64;
  return has_fp64 ? scalar_type::float64 : std::max(samples, scalar_type::float32);
}

/// A sum that has wrapped moves against the sample that was added.
void refuse_overflow(const files::array& samples, const files::array& sums, bool is_inclusive) {
  for (std::size_t i = 1; i < sums.size(); ++i) {
    if ((samples[is_inclusive ? i : i - 1] < 0) != (sums[i] < sums[i - 1])) {
      throw argument_error(detail::concat("sum ", i, " does not fit in ", sums.type));
    }
  }
}

}  // namespace

void run_scan(job& work) {
  const options& given = work.given();
  const sample_file& file = work.data().files.front();
  if (file.columns > 1) {
    throw argument_error(detail::concat(files::name_of(file.path), ": it has ", file.columns,
                                        " channels, but scan takes one"));
  }
  if (file.is_present)
    notes.add(files::name_of(file.path) + ": its missing values keep their rows, and add nothing");
  const call_options call = work.call();
  const bool has_fp64 =
      detail::resolver(call.policy, detail::limits_of(work.owner())).limits().has_fp64;
  const scalar_type type = sum_type(file.values.type, has_fp64);
  const view output = allocate(work.owner(), type, file.values.size());
  const files::array sums = work.timed("scan", [&] {
    scan(work.owner(), place(file.values, &work.owner()), output,
         given.inclusive ? inclusive() : exclusive(), work.queue(), call);
    return visit_type(
        type, [&]<class T>(T) { return files::array::of(download<T>(output, work.queue())); });
  });
  if (is_integer(type)) refuse_overflow(file.values, sums, given.inclusive);
  for (const std::string& path : given.outputs) work.outputs().write_npy(path, sums);
  work.finish("");
}

}  // namespace histocl::cli
