#pragma once

#include <cstddef>

#include <histocl/input/view.hpp>
#include <histocl/runtime.hpp>

namespace histocl {

/// Elements in shared virtual memory, which are not copied. `allocation` is what clSVMAlloc
/// returned for the runtime's context, and must outlive the view and the calls that use it. Make
/// one view of an allocation, and slice that.
inline view svm_view(const runtime& owner, const void* allocation, scalar_type type,
                     std::size_t size, view_layout layout = {}) {
  if (size == 0) return {nullptr, type, 0};
  if (allocation == nullptr) throw argument_error("svm_view: allocation is null");
  const std::size_t stride = layout.byte_stride == 0 ? size_of(type) : layout.byte_stride;
  const std::size_t bytes =
      detail::saturated_sum(detail::saturated_sum(layout.byte_offset, size_of(type)),
                            detail::saturated_product(size - 1, stride));

  // Such a buffer has the allocation for its storage, and needs no function of OpenCL 2.0.
  cl_int code = CL_SUCCESS;
  const compute::buffer buffer(
      clCreateBuffer(owner.context(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes,
                     const_cast<void*>(allocation), &code),
      false);
  if (code == CL_INVALID_BUFFER_SIZE) {
    throw argument_error(detail::concat("svm_view: ", size, " ", type, " elements take ", bytes,
                                        " bytes, which end past the allocation"));
  }
  detail::check(code, "clCreateBuffer");

  constexpr cl_mem_info uses_svm_pointer = 0x1109;
  cl_bool is_shared = CL_FALSE;
  clGetMemObjectInfo(buffer.get(), uses_svm_pointer, sizeof is_shared, &is_shared, nullptr);
  if (is_shared == CL_FALSE) {
    throw argument_error(
        "svm_view: allocation must come from clSVMAlloc, for the runtime's context; for a part of "
        "one, slice a view of the whole, and give other host memory to host_view() or upload()");
  }
  return {buffer, type, size, layout};
}

}  // namespace histocl
