#pragma once

#include <algorithm>
#include <cstdint>

#include <histocl/detail/tuning/device_limits.hpp>

namespace histocl::detail {

/// How a work-group divides into the teams of kernels/parts/teams.cl.
struct team_layout {
  std::uint32_t size, count;
  bool are_sub_groups;

  static team_layout of(const device_limits& limits, std::uint32_t work_group_size) {
    const bool fits = limits.sub_groups != sub_group_kind::none && limits.sub_group_size != 0 &&
                      limits.sub_group_size <= work_group_size;
    const std::uint32_t size = fits ? limits.sub_group_size : (std::min)(work_group_size, 32U);
    return {size, work_group_size / size, fits};
  }

  /// As SUM_SPACE in kernels/parts/group_scan.cl.
  std::uint64_t sum_space() const { return are_sub_groups ? count : 2ULL * count * size; }
};

}  // namespace histocl::detail
