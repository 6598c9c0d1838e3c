#pragma once

// Asks drivers how wide the sub-groups of their kernels are.

#include <bit>
#include <cstdint>

#include <histocl/detail/jit/capabilities.hpp>

namespace histocl::detail {

/// Of a built kernel in groups of `group_size`, or 0 if the driver won't say.
inline std::size_t sub_group_size_of(cl_kernel kernel, cl_device_id device, sub_group_kind kind,
                                     std::size_t group_size) {
  if (kind == sub_group_kind::amd) {
    return query<std::size_t>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel, device,
                              CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  }
  using info_function = cl_int CL_API_CALL(cl_kernel, cl_device_id, cl_uint, std::size_t,
                                           const void*, std::size_t, void*, std::size_t*);
  auto* const ask = reinterpret_cast<info_function*>(clGetExtensionFunctionAddressForPlatform(
      device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM), "clGetKernelSubGroupInfoKHR"));
  constexpr cl_uint max_sub_group_size = 0x2033;
  std::size_t size = 0;
  const bool has_answered =
      ask != nullptr && ask(kernel, device, max_sub_group_size, sizeof group_size, &group_size,
                            sizeof size, &size, nullptr) == CL_SUCCESS;
  return has_answered ? size : 0;
}

/// Under the Khronos extensions only a kernel has a size, so this builds the least of them.
inline std::uint32_t probe_sub_group_size(cl_context context, cl_device_id device,
                                          const device_limits& limits) {
  const char* source = "__kernel void lanes(__global uint* x) { *x = get_sub_group_size(); }";
  const compute::program program(clCreateProgramWithSource(context, 1, &source, nullptr, nullptr),
                                 false);
  if (program.get() == nullptr ||
      clBuildProgram(program, 1, &device, limits.sub_group_options.c_str(), nullptr, nullptr) !=
          CL_SUCCESS) {
    return 0;
  }
  const compute::kernel kernel(clCreateKernel(program, "lanes", nullptr), false);
  return usable_sub_group_size(
      sub_group_size_of(kernel, device, limits.sub_groups,
                        (std::min)(std::bit_floor(limits.max_work_group_size), 256U)));
}

}  // namespace histocl::detail
