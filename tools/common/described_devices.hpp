#pragma once

// GPUs that the project can't run on, by the limits that their drivers report.

#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/tuning/device_limits.hpp>

namespace histocl::tools {

/// AMD's and Intel's have the names that their compilers know them by. Each has the 1,024 bytes of
/// arguments that OpenCL guarantees.
inline std::vector<detail::device_limits> described_devices() {
  using enum detail::sub_group_kind;
  const auto gpu = [](const std::string& name, std::uint32_t compute_units,
                      std::uint32_t group_size, std::uint64_t local_kib, bool has_fp64,
                      bool has_atomics64, detail::sub_group_kind sub_groups, std::uint32_t lanes) {
    return detail::device_limits{.name = name,
                                 .compute_units = compute_units,
                                 .max_work_group_size = group_size,
                                 .local_memory_bytes = local_kib << 10,
                                 .max_allocation_bytes = 1 << 30,
                                 .has_fp64 = has_fp64,
                                 .has_atomics64 = has_atomics64,
                                 .sub_groups = sub_groups,
                                 .sub_group_size = lanes,
                                 .shares_local_memory = sub_groups == amd,
                                 .emulates_local_memory = name == "mali",
                                 .prefers_many_lanes = name == "pvc"};
  };
  return {gpu("gfx906", 60, 1024, 64, true, true, amd, 64),
          gpu("gfx90a", 104, 1024, 64, true, true, amd, 64),
          gpu("gfx1030", 40, 1024, 64, true, true, amd, 32),
          gpu("skl", 24, 256, 64, true, true, intel, 16),
          gpu("tgllp", 96, 512, 64, false, true, intel, 16),
          gpu("dg2-g10", 512, 1024, 64, false, true, intel, 16),
          gpu("pvc", 1024, 1024, 128, true, true, intel, 16),
          gpu("mali", 8, 384, 32, false, true, khronos, 16),
          gpu("adreno", 2, 1024, 32, false, false, khronos, 64),
          gpu("apple", 8, 256, 32, false, false, none, 0)};
}

}  // namespace histocl::tools
