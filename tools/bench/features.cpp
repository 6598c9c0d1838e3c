#include <bench/features.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include <bench/distributions.hpp>

namespace histocl::bench {

std::vector<feature> all_features() {
  using enum feature_call;
  using enum feature_layout;
  const weight_options compensated{.accumulation = accumulation::compensated};
  const weight_options everything{{statistics.begin(), statistics.end()}};
  const weight_options exact{.accumulation = accumulation::exact};
  const weight_options all_exact{everything.statistics, accumulation::exact};
  const weight_options fixed{.accumulation = accumulation::fixed_point, .steps = {{0x1p-24}}};
  const auto sums = [](const char* name, std::uint32_t bins, const weight_options& weighting) {
    return feature{
        .name = name, .bins = bins, .weights = 1, .weighting = weighting, .has_peer = true};
  };
  const feature trees{
      .name = "trees", .is_of_bytes = true, .columns = 28, .weights = 2, .weighting = fixed};
  feature level = trees;
  level.name = "trees-level";
  level.segments = 16;
  level.is_indexed = true;
  return {
      {.name = "region-f32", .layout = region},
      {.name = "region-rgb", .is_of_bytes = true, .layout = region, .columns = 3},
      {.name = "planar-rgb", .is_of_bytes = true, .layout = planar, .columns = 3},
      {.name = "image2d-rgba", .is_of_bytes = true, .layout = image_object, .columns = 4},
      {.name = "table-f32", .columns = 100},
      {.name = "table-u8", .is_of_bytes = true, .columns = 100},
      {.name = "segments-10", .segments = 10, .segment_length = 10'000'000},
      {.name = "segments-100000", .segments = 100'000, .segment_length = 100},
      {.name = "rows-4096", .segments = 4096},
      {.name = "2d-64x64", .bins = 64, .layout = planar, .columns = 2, .is_joint = true},
      {.name = "2d-256x256", .layout = planar, .columns = 2, .is_joint = true, .has_peer = true},
      {.name = "2d-1024x1024",
       .bins = 1024,
       .layout = planar,
       .columns = 2,
       .is_joint = true,
       .has_peer = true},
      {.name = "3d-points", .bins = 16, .columns = 3, .is_joint = true},
      {.name = "mask", .is_masked = true},
      {.name = "accumulate-u64", .is_wide = true},
      {.name = "weights-f32", .bins = 1000, .weights = 1},
      {.name = "weights-compensated", .bins = 1000, .weights = 1, .weighting = compensated},
      {.name = "weights-i32", .bins = 1000, .weights = 1, .has_integer_weights = true},
      {.name = "weights-pair", .weights = 2},
      {.name = "weights-statistics", .weights = 1, .weighting = everything},
      sums("weights-65536", 1 << 16, {}),
      sums("exact-1024", 1024, exact),
      sums("exact-8192", 8192, exact),
      sums("exact-65536", 1 << 16, exact),
      sums("exact-1048576", 1 << 20, exact),
      {.name = "exact-spread",
       .bins = 1024,
       .weights = 1,
       .weight_binades = 200,
       .weighting = exact},
      {.name = "exact-statistics", .bins = 1000, .weights = 1, .weighting = all_exact},
      trees,
      level,
      {.name = "range", .call = find_range},
      {.name = "digitize", .call = digitize},
      {.name = "search", .call = search, .bins = 65536},
      {.name = "stream", .call = stream},
      {.name = "stream-8", .call = stream, .copy_threads = 8},
      {.name = "gather-4096", .call = gather, .bins = 4096},
      {.name = "reduce-4096", .call = reduce, .bins = 4096},
      {.name = "reduce-1048576", .call = reduce, .bins = 1 << 20}};
}

feature_geometry::feature_geometry(const feature& shape, std::size_t bytes)
    : columns(shape.columns),
      weights(shape.weights),
      is_planar(shape.layout == feature_layout::planar),
      items(bytes / shape.item_bytes() / 16 * 16) {
  if (shape.layout == feature_layout::region || shape.layout == feature_layout::image_object) {
    width = std::size_t{1} << std::bit_width(items) / 2;
    height = items / width;
    margin = shape.layout == feature_layout::region ? 37 : 0;
    items = (width - 2 * margin) * (height - 2 * margin);
  }
  const std::size_t segments = std::max<std::size_t>(shape.segments, 1);
  const bool is_ragged = shape.segment_length != 0;
  const std::size_t length =
      is_ragged ? std::min(shape.segment_length, items / segments) : items / segments;
  items = segments * length;
  for (std::size_t k = 0; k <= segments; ++k) {
    const bool moves = is_ragged && k > 0 && k < segments;
    offsets.push_back(k * length + (moves ? mixed(k) % length - length / 2 : 0));
  }
  for (std::size_t k = 0; shape.is_indexed && k < items; ++k) {
    const std::size_t block = k % length;
    numbers.push_back(static_cast<std::uint32_t>(
        block * segments + (k / length + mixed(block) % segments) % segments));
  }
  own_weights.resize(shape.is_of_bytes || shape.weight_binades > 0 ? items * weights : 0);
  for (std::size_t i = 0; i < own_weights.size(); ++i) {
    const float unit = tools::unit(mixed(~i)) - 0.5F;
    own_weights[i] =
        shape.is_of_bytes ? unit : std::exp2(unit * static_cast<float>(shape.weight_binades));
  }
  mask.resize(shape.is_masked ? items : 0);
#pragma omp parallel for
  for (std::size_t i = 0; i < mask.size(); ++i) mask[i] = mixed(~i) % 2;
}

}  // namespace histocl::bench
