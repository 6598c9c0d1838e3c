// The commands that need no axes: quantile and unique.

#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/describe.hpp>
#include <cli/job.hpp>
#include <cli/lists.hpp>
#include <cli/notes.hpp>
#include <cli/show/labels.hpp>

namespace histocl::cli {
namespace {

/// What `find` gives for each channel, whose `counts` add up to the samples that it has taken.
template <class Find>
auto for_each_channel(job& work, const char* what, const Find& find) {
  const inputs& data = work.data();
  auto results = work.timed(what, [&] {
    std::vector<std::invoke_result_t<Find, const dataset&>> each;
    for (const dataset& channel : make_channels(data, work.given(), nullptr))
      each.push_back(find(channel));
    return each;
  });
  std::uint64_t left_out = data.items * data.channels();
  for (const auto& each : results) left_out -= detail::total_of(each.counts);
  if (left_out > 0) notes.add("dropped " + show::counted(left_out, "sample"));
  return results;
}

void finish_with(job& work, const show::value_table& table) {
  const show::report parts = describe(work.data(), work.given(), {}, {});
  work.finish(work.given().json ? show::json(parts, table) : show::terminal(parts, table));
}

}  // namespace

void run_quantile(job& work) {
  const std::vector<double> shares = shares_from("--q", work.given().quantiles);
  const auto results = for_each_channel(work, "quantile", [&](const dataset& samples) {
    return find_quantiles(work.owner(), samples, at_shares(shares), work.queue(),
                          work.call("ranking"));
  });
  show::value_table table{{"", "quantiles"}};
  for (std::size_t segment = 0; segment < work.data().segments.value_or(1); ++segment) {
    for (const quantile_result& each : results) {
      const auto values = detail::slice_of(each.values, segment * shares.size(), shares.size());
      table.parts.push_back({{{shares.begin(), shares.end()}, {values.begin(), values.end()}}});
    }
  }
  finish_with(work, table);
}

void run_unique(job& work) {
  const auto results = for_each_channel(work, "unique", [&](const dataset& samples) {
    return sparse_histogram(work.owner(), samples, {}, work.queue(), work.call("counting"));
  });
  show::value_table table{{"values", "counts"}};
  for (std::size_t segment = 0; segment < work.data().segments.value_or(1); ++segment) {
    for (const sparse_result& each : results) {
      const std::size_t first = each.offsets[segment], size = each.offsets[segment + 1] - first;
      const auto counts = detail::slice_of(each.counts, first, size);
      table.parts.push_back(
          {detail::slice_of(each.keys, first, size), {counts.begin(), counts.end()}});
    }
  }
  finish_with(work, table);
}

}  // namespace histocl::cli
