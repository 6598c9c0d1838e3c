#include <bench/list_oracle.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <bench/distributions.hpp>

namespace histocl::bench {
namespace {

/// Puts the points in the order of their cells, and moves each by up to a quarter of one.
void drift(list_job& task) {
  const std::vector<std::uint32_t> sorted = true_lists(task).values;
  const std::vector<float> before = task.samples;
  const float reach = 0.5F / static_cast<float>(task.shape.side);
  for (std::size_t k = 0; k < before.size(); ++k) {
    const float start = before[k - k % task.items + sorted[k % task.items]];
    task.samples[k] =
        std::clamp(start + (tools::unit(mixed(~k)) - 0.5F) * reach, 0.F, 1 - 0x1p-24F);
  }
}

}  // namespace

list_job make_list_job(const list_case& shape, std::string_view distribution,
                       const files::array& image) {
  list_job task{shape, shape.items, {}, {0}};
  for (std::uint32_t segment = 0; segment < shape.segments; ++segment) {
    const auto length = static_cast<std::uint32_t>(100 + mixed(segment) % 4901);
    task.segment_offsets.push_back(task.segment_offsets.back() + length);
  }
  if (shape.segments > 0) task.items = task.segment_offsets.back() &= ~3U;
  if (shape.segments == 0) task.segment_offsets.push_back(static_cast<std::uint32_t>(task.items));
  task.samples.resize(task.items * shape.dimensions);
  std::vector<std::uint8_t> no_bytes;
  generate(distribution, image, task.samples, no_bytes);
  if (shape.is_drifted) drift(task);
  return task;
}

outcome true_lists(const list_job& task) {
  std::vector<std::uint32_t> keys(task.items);
  for (std::uint32_t segment = 0; segment + 1 < task.segment_offsets.size(); ++segment) {
    for (std::size_t i = task.segment_offsets[segment]; i < task.segment_offsets[segment + 1]; ++i)
      keys[i] = segment * task.shape.segment_bins() + task.bin_of(i);
  }
  // From the back, so that each bin's end runs down to its start.
  outcome truth{std::vector<std::uint32_t>(task.items),
                std::vector<std::uint32_t>(task.shape.bins() + 1)};
  for (const std::uint32_t key : keys) ++truth.offsets[key];
  std::partial_sum(truth.offsets.begin(), truth.offsets.end(), truth.offsets.begin());
  for (auto i = static_cast<std::uint32_t>(task.items); i-- > 0;)
    truth.values[--truth.offsets[keys[i]]] = i;
  return truth;
}

void check_lists(const outcome& truth, outcome result, bool is_stable) {
  if (!result.offsets.empty() && result.offsets != truth.offsets)
    throw std::runtime_error("the offsets are wrong");
  result.values.resize(truth.values.size());
  const std::size_t unordered_bins = is_stable ? 0 : truth.offsets.size() - 1;
#pragma omp parallel for schedule(guided)
  for (std::size_t bin = 0; bin < unordered_bins; ++bin) {
    const auto first = result.values.begin() + truth.offsets[bin];
    const auto last = result.values.begin() + truth.offsets[bin + 1];
    if (!std::is_sorted(first, last)) std::sort(first, last);
  }
  if (result.values != truth.values) throw std::runtime_error("the items are wrong");
}

}  // namespace histocl::bench
