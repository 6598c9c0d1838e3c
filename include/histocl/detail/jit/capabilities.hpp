#pragma once

// The host half of the capability layer; kernels/parts/capabilities.cl is the device half.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/tuning/device_limits.hpp>
#include <histocl/jit/opencl.hpp>

namespace histocl::detail {

template <class Value>
Value device_info(cl_device_id device, cl_device_info key) {
  return query<Value>("clGetDeviceInfo", clGetDeviceInfo, device, key);
}

inline std::string device_text(cl_device_id device, cl_device_info key) {
  return query_text("clGetDeviceInfo", clGetDeviceInfo, device, key);
}

inline bool has_extension(cl_device_id device, const std::string& name) {
  return concat(" ", device_text(device, CL_DEVICE_EXTENSIONS), " ").find(" " + name + " ") !=
         std::string::npos;
}

// Other drivers for NVIDIA's cards offer the attribute query too, but not the compiler options.
inline bool has_nvidia_driver(cl_device_id device) {
  return has_extension(device, "cl_nv_device_attribute_query") &&
         has_extension(device, "cl_nv_compiler_options");
}

/// The major compute capability under NVIDIA's driver, and otherwise 0.
inline cl_uint nvidia_generation(cl_device_id device) {
  constexpr cl_device_info compute_capability_major = 0x4000;
  return has_nvidia_driver(device) ? device_info<cl_uint>(device, compute_capability_major) : 0;
}

inline bool has_inline_ptx(cl_device_id device) {
  constexpr cl_device_info warp_size = 0x4003;
  return nvidia_generation(device) >= 7 && device_info<cl_uint>(device, warp_size) == 32;
}

inline bool is_amd_gpu(cl_device_id device) {
  return has_extension(device, "cl_amd_device_attribute_query") &&
         device_info<cl_device_type>(device, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_GPU;
}

/// AMD's driver reports 256, but allows more to kernels that require their size, as all ours do.
/// Its older releases don't know the query for that.
inline std::size_t largest_required_size(cl_device_id device) {
  constexpr cl_device_info max_work_group_size_amd = 0x4031;
  std::size_t size = 0;
  if (is_amd_gpu(device) &&
      clGetDeviceInfo(device, max_work_group_size_amd, sizeof size, &size, nullptr) != CL_SUCCESS)
    size = 0;
  return (std::max)(size, device_info<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
}

inline std::size_t max_work_group_size(cl_device_id device) {
  std::vector<std::size_t> sizes(device_info<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
  check(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizes.size() * sizeof(std::size_t),
                        sizes.data(), nullptr),
        "clGetDeviceInfo");
  return (std::min)(sizes.at(0), largest_required_size(device));
}

inline bool is_pocl(cl_device_id device) {
  return query_text("clGetPlatformInfo", clGetPlatformInfo,
                    device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM),
                    CL_PLATFORM_NAME) == "Portable Computing Language";
}

inline sub_group_kind sub_groups_of(cl_device_id device) {
  using enum sub_group_kind;
  if (has_inline_ptx(device)) return ptx;
  // PoCL's sub-groups are whole rows of a group, and version 5.0 gets their sums wrong in a loop.
  if (is_pocl(device) ||
      !(has_extension(device, "cl_khr_subgroups") || has_extension(device, "cl_intel_subgroups")))
    return none;
  // "LC" marks the compiler that is built on LLVM's back end, and has its built-in functions.
  if (is_amd_gpu(device) && device_text(device, CL_DRIVER_VERSION).find(",LC") != std::string::npos)
    return amd;
  if (!has_extension(device, "cl_khr_subgroup_ballot")) return without_ballots;
  return has_extension(device, "cl_intel_required_subgroup_size") ? intel : khronos;
}

/// A ballot has 64 bits, and narrow teams are so many that their counts fill local memory.
inline std::uint32_t usable_sub_group_size(std::size_t size) {
  return size == 16 || size == 32 || size == 64 ? static_cast<std::uint32_t>(size) : 0;
}

/// Where the device alone says what it is.
inline std::uint32_t known_sub_group_size(cl_device_id device, sub_group_kind kind) {
  constexpr cl_device_info wavefront_width_amd = 0x4043;
  if (kind == sub_group_kind::amd)
    return usable_sub_group_size(device_info<cl_uint>(device, wavefront_width_amd));
  // Intel's 32 lanes would have too few registers each.
  return kind == sub_group_kind::ptx ? 32 : kind == sub_group_kind::intel ? 16 : 0;
}

inline std::size_t fewest_intel_lanes(cl_device_id device) {
  constexpr cl_device_info sub_group_sizes_intel = 0x4108;
  std::vector<std::size_t> sizes(16, SIZE_MAX);
  check(clGetDeviceInfo(device, sub_group_sizes_intel, sizes.size() * sizeof(std::size_t),
                        sizes.data(), nullptr),
        "clGetDeviceInfo");
  return (std::ranges::min)(sizes);
}

inline std::string newest_language_option(cl_device_id device) {
  const std::string version = device_text(device, CL_DEVICE_VERSION);
  if (version.starts_with("OpenCL 1.")) return {};
  return version.starts_with("OpenCL 2.") ? "-cl-std=CL2.0" : "-cl-std=CL3.0";
}

inline bool is_full_profile(cl_device_id device) {
  return device_text(device, CL_DEVICE_PROFILE) == "FULL_PROFILE";
}

/// Refuses a device that lacks what every kernel here relies on.
inline void require_supported(cl_device_id device) {
  const auto require = [&](bool holds, std::string_view need) {
    if (!holds) {
      throw unsupported_error(concat("histocl needs ", need, ", which ",
                                     device_text(device, CL_DEVICE_NAME), " lacks"));
    }
  };
  const std::string version = device_text(device, CL_DEVICE_VERSION);
  require(!version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1"), "OpenCL 1.2");
  require(device_info<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_TRUE, "a compiler");
  require(is_full_profile(device) || has_extension(device, "cles_khr_int64"), "64-bit integers");
  require((device_info<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == CL_TRUE) ==
              (std::endian::native == std::endian::little),
          "the host's byte order");
}

inline device_limits query_limits(cl_device_id device) {
  require_supported(device);
  const std::string name = device_text(device, CL_DEVICE_NAME);
  const bool has_loop_limit = name.starts_with("llvmpipe");
  const auto type = device_info<cl_device_type>(device, CL_DEVICE_TYPE);
  // Oclgrind claims every type at once. A core's kernels are all long loops.
  const bool is_cpu =
      (type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU && !has_loop_limit;
  const auto float_rules = device_info<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  // OpenCL 2.0 deprecates the name, but every driver answers.
  constexpr cl_device_info host_unified_memory = 0x1035;
  const sub_group_kind sub_groups = sub_groups_of(device);
  return {
      .name = name,
      .is_cpu = is_cpu,
      .compute_units = device_info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
      .max_work_group_size = static_cast<std::uint32_t>(max_work_group_size(device)),
      .local_memory_bytes = device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
      .max_allocation_bytes = device_info<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .has_fp64 = has_extension(device, "cl_khr_fp64"),
      .has_inline_ptx = has_inline_ptx(device),
      .has_atomics64 = has_extension(device, "cl_khr_int64_base_atomics"),
      .sub_groups = sub_groups,
      .sub_group_size = known_sub_group_size(device, sub_groups),
      .sub_group_options = sub_groups == sub_group_kind::ptx ? "" : newest_language_option(device),
      .shares_host_memory = device_info<cl_bool>(device, host_unified_memory) == CL_TRUE,
      .rounds_to_nearest = (float_rules & CL_FP_ROUND_TO_NEAREST) != 0,
      // A CPU's threads may inherit flushing from the host program.
      .keeps_denormals = (float_rules & CL_FP_DENORM) != 0 && !is_cpu && !has_loop_limit,
      .is_full_profile = is_full_profile(device),
      .is_pocl = is_pocl(device),
      .vectorises_on_request =
          is_pocl(device) && device_text(device, CL_DRIVER_VERSION).starts_with("5."),
      // NVIDIA's driver says 256 for every kernel, but fits each to its reqd_work_group_size.
      .reports_kernel_limits = !has_nvidia_driver(device),
      .merges_local_atomics = nvidia_generation(device) >= 8,
      .has_loop_limit = has_loop_limit,
      .argument_words = device_info<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE) / 8,
      .shares_local_memory = is_amd_gpu(device),
      .emulates_local_memory =
          type == CL_DEVICE_TYPE_GPU &&
          device_info<cl_device_local_mem_type>(device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_GLOBAL,
      .prefers_many_lanes = sub_groups == sub_group_kind::intel && fewest_intel_lanes(device) >= 16,
  };
}

}  // namespace histocl::detail
