#include <algorithm>
#include <numeric>
#include <span>

#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/make_histogram.hpp>

#include <bench/peers/peers.hpp>

namespace histocl::bench {

std::optional<outcome> run_openmp_loop(const job& task) {
  if (task.work.kind != operation::even_histogram) return std::nullopt;
  const std::uint32_t bins = task.work.bins;
  const float* const samples = task.as_floats();
  const std::size_t size = task.floats();
  outcome result{"OpenMP", 0, std::vector<std::uint32_t>(bins)};
  result.milliseconds = median_milliseconds([&] {
    std::uint32_t* counts = result.values.data();
    const auto scale = static_cast<float>(bins);
    std::fill_n(counts, bins, 0);
#pragma omp parallel for reduction(+ : counts[:bins])
    for (std::size_t i = 0; i < size; ++i) {
      if (samples[i] >= 0 && samples[i] < 1) ++counts[static_cast<int>(samples[i] * scale)];
    }
  });
  return result;
}

std::optional<outcome> run_boost_histogram(const job& task) {
  namespace bh = boost::histogram;
  if (task.work.kind != operation::even_histogram) return std::nullopt;
  auto histogram = bh::make_histogram_with(std::vector<std::uint32_t>(),
                                           bh::axis::regular<float>(task.work.bins, 0, 1));
  outcome result{"Boost.Histogram"};
  result.milliseconds = median_milliseconds([&] {
    histogram.reset();
    histogram.fill(std::span(task.as_floats(), task.floats()));
  });
  for (std::uint32_t bin = 0; bin < task.work.bins; ++bin)
    result.values.push_back(histogram.at(bin));
  return result;
}

std::optional<outcome> run_counting_sort(const job& task) {
  if (task.work.kind != operation::grouping) return std::nullopt;
  const std::span samples(task.as_floats(), task.floats());
  const auto bin_of = [scale = static_cast<float>(task.work.bins)](float x) {
    return static_cast<int>(x * scale);
  };
  outcome result{"counting sort", 0, std::vector<std::uint32_t>(samples.size())};
  result.milliseconds = median_milliseconds([&] {
    result.offsets.assign(task.work.bins + 1, 0);
    for (const float x : samples) ++result.offsets[bin_of(x) + 1];
    std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
    std::vector<std::uint32_t> cursors = result.offsets;
    for (std::uint32_t i = 0; i < samples.size(); ++i)
      result.values[cursors[bin_of(samples[i])]++] = i;
  });
  return result;
}

}  // namespace histocl::bench
