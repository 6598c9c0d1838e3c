// The further steps as one would write them with the standard library, on every core where that is
// one line. Their results also judge the others'.

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <unordered_map>

#include <bench/peers/peers.hpp>

namespace histocl::bench {
namespace {

/// The samples are not negative, so their bits order as they do.
void sort_segments(const step_job& task, const std::vector<std::uint32_t>& offsets,
                   std::vector<std::uint32_t>& items) {
  std::vector<std::uint64_t> pairs(items.size());
  const std::size_t segments = offsets.size() - 1;
#pragma omp parallel for schedule(dynamic, segments / 1024 + 1)
  for (std::size_t s = 0; s < segments; ++s) {
    for (std::size_t k = offsets[s]; k < offsets[s + 1]; ++k)
      pairs[k] =
          std::uint64_t{std::bit_cast<std::uint32_t>(task.samples[items[k]])} << 32 | items[k];
    std::sort(pairs.data() + offsets[s], pairs.data() + offsets[s + 1]);
    for (std::size_t k = offsets[s]; k < offsets[s + 1]; ++k)
      items[k] = static_cast<std::uint32_t>(pairs[k]);
  }
}

void scan_segments(const step_job& task, outcome& result) {
  result.values.resize(task.items);
  const std::size_t segments = task.offsets.size() - 1;
#pragma omp parallel for
  for (std::size_t s = 0; s < segments; ++s) {
    for (std::uint32_t i = task.offsets[s], sum = 0; i < task.offsets[s + 1]; ++i)
      result.values[i] = sum += std::bit_cast<std::uint32_t>(task.samples[i]);
  }
}

void list_boxes(const step_job& task, outcome& result) {
  const auto for_each_entry = [&](const auto& visit) {
    for (std::size_t i = 0; i < task.items; ++i) {
      const auto corner = [&](std::size_t k) {
        return static_cast<std::size_t>(task.corners[4 * i + k]);
      };
      for (std::size_t y = corner(0); y <= corner(2); ++y) {
        for (std::size_t x = corner(1); x <= corner(3); ++x)
          visit(y * tiles_across + x, static_cast<std::uint32_t>(i));
      }
    }
  };
  result.offsets.assign(tiles_across * tiles_down + 1, 0);
  for_each_entry([&](std::size_t tile, std::uint32_t) { ++result.offsets[tile + 1]; });
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  std::vector<std::uint32_t> next = result.offsets;
  result.values.resize(result.offsets.back());
  for_each_entry([&](std::size_t tile, std::uint32_t box) { result.values[next[tile]++] = box; });
  sort_segments(task, result.offsets, result.values);
}

/// Each selection halves the samples and the shares that are left.
void select_shares(const step_job& task, std::span<const double> shares,
                   std::vector<float>& samples, std::size_t begin, std::size_t end) {
  if (shares.empty()) return;
  const std::size_t half = shares.size() / 2, rank = task.rank_of(shares[half]);
  std::nth_element(samples.data() + begin, samples.data() + rank, samples.data() + end);
  select_shares(task, shares.first(half), samples, begin, rank);
  select_shares(task, shares.subspan(half + 1), samples, rank + 1, end);
}

void find_quantiles_by_selection(const step_job& task, outcome& result) {
  std::vector<float> samples = task.samples;
  select_shares(task, task.shares, samples, 0, task.items);
  result.values.clear();
  for (const double share : task.shares)
    result.values.push_back(std::bit_cast<std::uint32_t>(samples[task.rank_of(share)]));
}

/// By a hash table where the keys are few, and otherwise by sorting, whichever is quicker.
void count_distinct(const step_job& task, outcome& result) {
  std::unordered_map<std::uint64_t, std::uint32_t> table;
  std::vector<std::uint64_t> keys;
  if (task.shape.number > 1 << 16) {
    keys = task.keys;
  } else {
    for (const std::uint64_t key : task.keys) ++table[key];
    for (const auto& each : table) keys.push_back(each.first);
  }
  std::ranges::sort(keys);
  result = {};
  for (std::size_t k = 0; k < keys.size(); ++k) {
    if (k == 0 || keys[k] != keys[k - 1]) {
      result.offsets.push_back(static_cast<std::uint32_t>(keys[k]));
      result.values.push_back(0);
    }
    result.values.back() += table.empty() ? 1 : table[keys[k]];
  }
}

void count_tiles(const step_job& task, outcome& result) {
  const std::size_t height = task.items / image_width, side = task.shape.number;
  const std::size_t across = image_width / side, down = (height + side - 1) / side;
  result.values.assign(across * down * 256, 0);
#pragma omp parallel for
  for (std::size_t tile = 0; tile < across * down; ++tile) {
    std::uint32_t* const counts = &result.values[256 * tile];
    for (std::size_t y = tile / across * side; y < std::min(tile / across * side + side, height);
         ++y) {
      for (const std::uint8_t pixel :
           std::span(task.pixels).subspan(y * image_width + tile % across * side, side))
        ++counts[pixel];
    }
  }
}

}  // namespace

void do_step_on_host(const step_job& task, outcome& result) {
  switch (task.shape.kind) {
    case step::sort:
      result.values.resize(task.items);
      std::iota(result.values.begin(), result.values.end(), 0);
      return sort_segments(task, task.offsets, result.values);
    case step::segment_scan:
      return scan_segments(task, result);
    case step::quantiles:
      return find_quantiles_by_selection(task, result);
    case step::distinct:
      return count_distinct(task, result);
    case step::tiles:
      return count_tiles(task, result);
    default:
      return list_boxes(task, result);
  }
}

}  // namespace histocl::bench
