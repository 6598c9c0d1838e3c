#pragma once

// Histograms that cross type, bins, size and alignment, so that no one shape is tuned for. Shared
// with the CUDA peer, so it needs only C++17.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <bench/trial.hpp>

namespace histocl::bench {

enum class grid_type : std::uint8_t { u8, u16, i32, f32, f64 };

/// Calls `visit` with a zero of the type.
template <class Visit>
auto with_sample_type(grid_type type, const Visit& visit) {
  if (type == grid_type::u8) return visit(std::uint8_t{});
  if (type == grid_type::u16) return visit(std::uint16_t{});
  if (type == grid_type::i32) return visit(std::int32_t{});
  if (type == grid_type::f32) return visit(float{});
  return visit(double{});
}

struct grid_range {
  grid_type type;
  std::string type_name;
  /// The axis's bounds. The type holds them exactly, so a peer gets the same ones.
  double lo, hi;
  /// The samples' bounds, a little wider, so that some are dropped.
  double least, most;
};

struct grid_axis : grid_range {
  std::string name;
  std::uint32_t bins;
};

/// In elements from the start of the buffer.
inline constexpr std::array<std::size_t, 2> grid_offsets = {0, 3};

std::vector<grid_range> all_grid_ranges();
std::vector<grid_axis> all_grid_axes();
std::vector<std::size_t> grid_sizes(bool is_quick);

/// A case of the grid on some data in host memory: `size` samples from `offset` on.
struct grid_job {
  const grid_axis& axis;
  const void* data;
  std::size_t offset, size;
  judge check;
};

}  // namespace histocl::bench
