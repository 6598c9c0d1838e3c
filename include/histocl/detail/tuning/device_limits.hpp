#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace histocl::detail {

/// What default policies are computed from.
struct device_limits {
  std::string name;
  bool is_cpu = false;
  std::uint32_t compute_units = 1;
  std::uint32_t max_work_group_size = 1;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  bool has_fp64 = false;
  bool has_inline_ptx = false;
  bool has_atomics64 = false;
  bool has_sub_groups = false;
  /// The build option that makes their functions known.
  std::string sub_group_options = {};
  /// Kernels can read host memory where it lies.
  bool shares_host_memory = false;
  /// The host predicts the device's float arithmetic, which needs IEEE's default rounding.
  bool rounds_to_nearest = true;
  bool keeps_denormals = false;
  bool is_full_profile = true;
  bool is_pocl = false;
  /// The compiler makes vector instructions only of the loops that ask for it.
  bool vectorises_on_request = false;
  bool reports_kernel_limits = true;
  /// Increments of one local address by neighbouring work-items cost no more than one.
  bool merges_local_atomics = false;
  /// A work-item's loops end after 65,535 rounds in all, done or not.
  bool has_loop_limit = false;
  /// Of one kernel's arguments, each of which takes at least one word of 8 bytes.
  std::size_t argument_words = 128;

  /// Whether running work-groups can pass values to each other, through device_fence().
  bool has_device_fence() const { return has_inline_ptx || (is_pocl && is_cpu); }
};

}  // namespace histocl::detail
