#pragma once

// Workloads for what a dataset can do. Most have no peer but the time to move their bytes.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/weights.hpp>

namespace histocl::bench {

enum class feature_call : std::uint8_t {
  histogram,
  search,
  stream,
  find_range,
  digitize,
  gather,
  reduce
};
enum class feature_layout : std::uint8_t { interleaved, planar, region, image_object };

/// Samples come from the start of the data, and the weights of floats from what follows them.
struct feature {
  std::string name;
  feature_call call = feature_call::histogram;
  bool is_of_bytes = false;
  std::uint32_t bins = 256;
  feature_layout layout = feature_layout::interleaved;
  std::size_t columns = 1;
  /// The columns are the axes of one histogram, and not channels.
  bool is_joint = false;
  /// Half of the items, at random.
  bool is_masked = false;
  std::size_t weights = 0;
  /// Takes the floats' bits as `int32`.
  bool has_integer_weights = false;
  /// If not 0, the weights are spread evenly over so many powers of two.
  std::uint32_t weight_binades = 0;
  weight_options weighting = {};
  /// At offsets, with lengths around `segment_length`, or else equal rows of all the data.
  std::size_t segments = 0, segment_length = 0;
  /// Accumulates into 64-bit counts.
  bool is_wide = false;
  /// Each segment is read through a list of its items, which are spread over all and ascend.
  bool is_indexed = false;
  /// On a GPU, plain atomics are timed too.
  bool has_peer = false;
  /// For a stream.
  std::size_t copy_threads = 1;

  std::size_t item_bytes() const {
    return (is_of_bytes ? 1 : 4) * columns + 4 * weights + (is_masked ? 1 : 0) +
           (is_indexed ? 4 : 0);
  }
};

std::vector<feature> all_features();

/// Where a feature's values lie in `bytes` of data.
struct feature_geometry {
  feature_geometry(const feature& shape, std::size_t bytes);

  /// Of an item's first column, among the data's bytes or floats.
  std::size_t sample_index(std::size_t item) const {
    if (is_planar) return item;
    if (margin == 0) return item * columns;
    const std::size_t inner = width - 2 * margin;
    return ((item / inner + margin) * width + item % inner + margin) * columns;
  }

  std::size_t column_stride() const { return is_planar ? items : 1; }

  /// Among the data's floats.
  std::size_t weight_index(std::size_t item, std::size_t column) const {
    return items * columns + item * weights + column;
  }

  std::size_t columns, weights;
  bool is_planar;
  /// For an image, of which a region leaves a margin all round.
  std::size_t width = 0, height = 0, margin = 0;
  std::size_t items;
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint8_t> mask;
  std::vector<std::uint32_t> numbers;
  /// Side by side, where they are not among the data.
  std::vector<float> own_weights;
};

}  // namespace histocl::bench
