#include <bench/grid_run.hpp>

#include <bit>
#include <cmath>
#include <iostream>
#include <memory>

#include <bench/distributions.hpp>
#include <bench/grid_oracle.hpp>
#include <bench/workload_run.hpp>

namespace histocl::bench {
namespace {

/// Values in [0, 1), stretched over the range's samples.
template <class Sample>
std::unique_ptr<Sample[]> stretched(const std::vector<float>& units, const grid_range& range) {
  // Left unwritten, so that all the threads share the page faults.
  std::unique_ptr<Sample[]> samples(new Sample[units.size()]);
#pragma omp parallel for
  for (std::size_t i = 0; i < units.size(); ++i)
    samples[i] = static_cast<Sample>(range.least + units[i] * (range.most - range.least));
  return samples;
}

std::vector<double> published_edges(const axis& bins, scalar_type type) {
  std::vector<double> edges;
  edges.reserve(bins.bins() + 1);
  for (const number& edge : bins.edges(type)) edges.push_back(edge.to_double());
  return edges;
}

void add_grid_peers(contest& row, const contender& device, const grid_job& task) {
  if (device.is_cpu()) row.peers.push_back({"OpenMP", [=] { return prepare_openmp_loop(task); }});
  const std::optional<cub_peer>& cub = device.cub();
  if (!cub) return;
  for (const cub_levels levels : {cub_levels::native, cub_levels::floats}) {
    row.peers.push_back(
        {.name = "CUB",
         .prepare = [=, prepare = cub->prepare_grid] { return prepare(task, levels); },
         .may_fail = true});
  }
  if (task.axis.bins >= fewest_bins_for_atomics)
    row.peers.push_back(
        {"atomics", [=, prepare = cub->prepare_grid_atomics] { return prepare(task); }});
}

template <class Sample>
void run_axis(referee& rows, contender& device, const grid_axis& shape, const Sample* data,
              std::size_t size, std::string_view distribution) {
  const scalar_type type = scalar_type_of<Sample>;
  const axis bins =
      regular(shape.bins, static_cast<Sample>(shape.lo), static_cast<Sample>(shape.hi));
  grid_oracle truth(published_edges(bins, type), data, size);
  const judge exact = exactly([&](const outcome& result) { truth.check(result); });
  const judge lenient = [&](const outcome& result) { return truth.check_peer(result); };

  for (const std::size_t offset : grid_offsets) {
    truth.slide_to(offset);
    const view samples = view(device.data().buffer(), type, offset + size).slice(offset, size);
    contest row{detail::concat(shape.name, "-2^", std::countr_zero(size), "+", offset),
                std::string(distribution), [&](const policy& chosen) {
                  return prepare_counts(device, samples, bins, chosen, exact);
                }};
    row.grid = {shape.type_name, shape.bins, size, offset};
    row.is_brief = size <= 1 << 20;
    row.peers.push_back({"read", [&] { return device.floor(size * sizeof(Sample)); }});
    if (rows.has_peers()) add_grid_peers(row, device, {shape, data, offset, size, lenient});
    rows.hold(row);
  }
}

}  // namespace

void run_grid(referee& rows, contender& device, const std::vector<grid_axis>& axes,
              std::size_t size, std::string_view distribution, const files::array& image) {
  std::vector<float> units(size + grid_offsets.back());
  std::vector<std::uint8_t> no_bytes;
  generate(distribution, image, units, no_bytes);
  for (const grid_range& range : all_grid_ranges()) {
    if (std::ranges::count(axes, range.type, &grid_axis::type) == 0) continue;
    with_sample_type(range.type, [&]<class Sample>(Sample) {
      const std::size_t bytes = units.size() * sizeof(Sample);
      if (bytes > device.limits().max_allocation_bytes) {
        std::cerr << size << " samples of " << range.type_name
                  << " are left out: no buffer of the device holds them\n";
        return;
      }
      const auto samples = stretched<Sample>(units, range);
      device.load(samples.get(), bytes);
      for (const grid_axis& shape : axes) {
        if (shape.type == range.type)
          run_axis(rows, device, shape, samples.get(), size, distribution);
      }
    });
  }
}

}  // namespace histocl::bench
