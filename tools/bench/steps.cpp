#include <algorithm>

#include <bench/distributions.hpp>
#include <bench/step_run.hpp>

namespace histocl::bench {
namespace {

/// Lengths are from 0 to twice the mean or, with a mean of 0, fall as 1 / rank from a tenth of all.
std::vector<std::uint32_t> random_offsets(std::size_t items, std::size_t mean) {
  std::vector<std::uint32_t> offsets = {0};
  while (offsets.back() < items) {
    const std::size_t length =
        mean == 0 ? items / 10 / offsets.size() + 1 : mixed(offsets.size()) % (2 * mean + 1);
    offsets.push_back(static_cast<std::uint32_t>(std::min(offsets.back() + length, items)));
  }
  return offsets;
}

/// The distribution says where they lie. Their sides are up to three tiles long.
void add_boxes(step_job& task) {
  for (std::size_t i = 0; i < task.items; ++i) {
    const auto unit = [&](std::size_t k) {
      return static_cast<float>(mixed(4 * i + k) >> 40) * 0x1p-24F;
    };
    const float top = task.samples[i] * (tiles_down - 3), left = unit(0) * (tiles_across - 3);
    task.corners.insert(task.corners.end(),
                        {top, left, top + 2.9F * unit(1), left + 2.9F * unit(2)});
    task.samples[i] = unit(3);
  }
}

}  // namespace

std::vector<step_case> all_step_cases() {
  constexpr std::size_t pixels = std::size_t{image_width} * 2160;
  return {{"steps-sort-8", step::sort, 1 << 24, 8},
          {"steps-sort-300", step::sort, 1 << 24, 300},
          {"steps-sort-50000", step::sort, 1 << 24, 50000},
          {"steps-sort-zipf", step::sort, 1 << 24},
          {"steps-scan-300", step::segment_scan, 1 << 24, 300},
          {"steps-boxes", step::boxes, 1 << 20},
          {"steps-boxes-sorted-first", step::boxes_sorted_first, 1 << 20},
          {"steps-median", step::quantiles, 1 << 28, 1},
          {"steps-percentiles", step::quantiles, 1 << 28, 99},
          {"steps-distinct-1000", step::distinct, 1 << 26, 1000},
          {"steps-distinct-4194304", step::distinct, 1 << 26, 1 << 22},
          {"steps-tiles-16", step::tiles, pixels, 16},
          {"steps-tiles-64", step::tiles, pixels, 64},
          {"steps-tiles-480", step::tiles, pixels, 480}};
}

step_job make_step_job(const step_case& shape, std::size_t items, std::string_view distribution,
                       const files::array& image) {
  step_job task{shape, shape.kind == step::tiles ? items / image_width * image_width : items};
  shape.kind == step::tiles ? task.pixels.resize(task.items) : task.samples.resize(task.items);
  generate(distribution, image, task.samples, task.pixels);
  if (shape.kind == step::sort || shape.kind == step::segment_scan)
    task.offsets = random_offsets(items, shape.number);
  if (shape.kind == step::boxes || shape.kind == step::boxes_sorted_first) add_boxes(task);
  const auto number = static_cast<double>(shape.number);
  for (std::size_t k = 1; shape.kind == step::quantiles && k <= shape.number; ++k)
    task.shares.push_back(static_cast<double>(k) / (number + 1));
  for (std::size_t i = 0; shape.kind == step::distinct && i < items; ++i)
    task.keys.push_back(mixed(static_cast<std::uint64_t>(task.samples[i] * number)));
  return task;
}

}  // namespace histocl::bench
