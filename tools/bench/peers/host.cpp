#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <type_traits>

#include <omp.h>
#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/make_histogram.hpp>

#include <bench/peers/peers.hpp>

namespace histocl::bench {
namespace {

void count_unit_floats(const float* samples, std::size_t size, std::uint32_t* counts,
                       std::uint32_t bins) {
  const auto scale = static_cast<float>(bins);
  std::fill_n(counts, bins, 0);
#pragma omp parallel for reduction(+ : counts[:bins])
  for (std::size_t i = 0; i < size; ++i) {
    if (samples[i] >= 0 && samples[i] < 1) ++counts[static_cast<int>(samples[i] * scale)];
  }
}

/// Room for a sample that rounds up past the last bin, and a cache line between threads.
constexpr std::size_t copy_padding = 32;

/// A `reduction` would put millions of counters on each thread's stack, so they are in `copies`.
template <class Sample>
void count_samples(const grid_job& task, std::uint32_t* copies, std::uint32_t* counts) {
  using real =
      std::conditional_t<sizeof(Sample) < 4 || std::is_same_v<Sample, float>, float, double>;
  const Sample* const samples = static_cast<const Sample*>(task.data) + task.offset;
  const std::size_t size = task.size;
  const std::size_t bins = task.axis.bins;
  const std::size_t stride = bins + copy_padding;
#pragma omp parallel
  {
    const auto lo = static_cast<real>(task.axis.lo);
    const auto hi = static_cast<real>(task.axis.hi);
    const real scale = static_cast<real>(bins) / (hi - lo);
    std::uint32_t* const mine = copies + stride * omp_get_thread_num();
    std::fill_n(mine, stride, 0);
#pragma omp for
    for (std::size_t i = 0; i < size; ++i) {
      const real x = samples[i];
      if (x >= lo && x < hi) ++mine[static_cast<int>((x - lo) * scale)];
    }
    const int threads = omp_get_num_threads();
#pragma omp for
    for (std::size_t first = 0; first < bins; first += 1024) {
      const std::size_t end = std::min(first + 1024, bins);
      std::copy(copies + first, copies + end, counts + first);
      for (int thread = 1; thread < threads; ++thread) {
        for (std::size_t bin = first; bin < end; ++bin)
          counts[bin] += copies[stride * thread + bin];
      }
    }
  }
}

std::shared_ptr<outcome> make_outcome(std::size_t values) {
  return std::make_shared<outcome>(outcome{std::vector<std::uint32_t>(values)});
}

}  // namespace

std::optional<trial> prepare_openmp_loop(const job& task) {
  if (task.work.kind != operation::even_histogram) return std::nullopt;
  const auto result = make_outcome(task.work.bins);
  return trial{.run =
                   [=] {
                     count_unit_floats(task.as_floats(), task.floats(), result->values.data(),
                                       task.work.bins);
                   },
               .check = [=] { return task.check(*result); },
               .leaves_threads_spinning = true};
}

trial prepare_openmp_loop(const grid_job& task) {
  const auto result = make_outcome(task.axis.bins);
  const auto copies = std::make_shared<std::vector<std::uint32_t>>((task.axis.bins + copy_padding) *
                                                                   omp_get_max_threads());
  const auto run = [=] {
    with_sample_type(task.axis.type, [&](auto sample) {
      count_samples<decltype(sample)>(task, copies->data(), result->values.data());
    });
  };
  return {
      .run = run, .check = [=] { return task.check(*result); }, .leaves_threads_spinning = true};
}

std::optional<trial> prepare_boost_histogram(const job& task) {
  namespace bh = boost::histogram;
  if (task.work.kind != operation::even_histogram) return std::nullopt;
  auto empty = bh::make_histogram_with(std::vector<std::uint32_t>(),
                                       bh::axis::regular<float>(task.work.bins, 0, 1));
  const auto histogram = std::make_shared<decltype(empty)>(std::move(empty));
  const auto run = [=] {
    histogram->reset();
    histogram->fill(std::span(task.as_floats(), task.floats()));
  };
  return trial{run, [=] {
                 outcome result;
                 for (std::uint32_t bin = 0; bin < task.work.bins; ++bin)
                   result.values.push_back(histogram->at(bin));
                 return task.check(result);
               }};
}

std::optional<trial> prepare_counting_sort(const job& task) {
  if (task.work.kind != operation::grouping) return std::nullopt;
  const auto result = make_outcome(task.floats());
  const auto run = [=] {
    const std::span samples(task.as_floats(), task.floats());
    const auto bin_of = [scale = static_cast<float>(task.work.bins)](float x) {
      return static_cast<int>(x * scale);
    };
    auto& [items, offsets] = *result;
    offsets.assign(task.work.bins + 1, 0);
    for (const float x : samples) ++offsets[bin_of(x) + 1];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    std::vector<std::uint32_t> cursors = offsets;
    for (std::uint32_t i = 0; i < samples.size(); ++i) items[cursors[bin_of(samples[i])]++] = i;
  };
  return trial{run, [=] { return task.check(*result); }};
}

trial prepare_counting_sort(const list_job& task) {
  const auto result = make_outcome(task.items);
  const auto keys = std::make_shared<std::vector<std::uint32_t>>(task.items);
  const auto run = [=, &task] {
    std::uint32_t* const key = keys->data();
    for (std::uint32_t segment = 0; segment + 1 < task.segment_offsets.size(); ++segment) {
      const std::size_t first = task.segment_offsets[segment],
                        end = task.segment_offsets[segment + 1];
      const std::uint32_t side = task.shape.side;
      std::fill(key + first, key + end, segment);
      for (std::size_t d = 0; d < task.shape.dimensions; ++d) {
        const float* const x = task.samples.data() + d * task.items;
        for (std::size_t i = first; i < end; ++i)
          key[i] = key[i] * side + static_cast<int>(x[i] * static_cast<float>(side));
      }
    }
    // Each cursor ends where the next bin starts, which makes it that bin's offset.
    auto& [items, offsets] = *result;
    offsets.assign(task.shape.bins() + 2, 0);
    for (const std::uint32_t each : *keys) ++offsets[each + 2];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    for (std::uint32_t i = 0; i < task.items; ++i) items[offsets[key[i] + 1]++] = i;
    offsets.pop_back();
  };
  return {run, [=, &task] { return task.check(*result); }};
}

}  // namespace histocl::bench
