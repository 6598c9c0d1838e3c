#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <histocl/detail/jit/arguments.hpp>
#include <histocl/detail/jit/builder.hpp>
#include <histocl/detail/jit/program_cache.hpp>
#include <histocl/runtime.hpp>

namespace histocl::detail {

/// A kernel that needs too many registers for the work-group size it was built for.
class work_group_too_large : public unsupported_error {
 public:
  work_group_too_large(const std::string& message, std::uint32_t refused)
      : unsupported_error(message), refused_size(refused) {}

  std::uint32_t refused_size;
};

/// A kernel object of its own, as setting arguments is not thread-safe.
class kernel {
 public:
  kernel() = default;

  kernel(const compute::program& program, const char* name, std::uint32_t work_group_size)
      : work_group_size_(work_group_size) {
    cl_int code = CL_SUCCESS;
    kernel_ = compute::kernel(clCreateKernel(program, name, &code), false);
    check(code, "clCreateKernel");
  }

  template <class... Arguments>
  void set(const Arguments&... arguments) {
    argument_writer writer(kernel_.get(), 0, &memory_);
    (writer.set(arguments), ...);
  }

  cl_kernel get() const { return kernel_.get(); }
  std::size_t work_group_size() const { return work_group_size_; }

 private:
  compute::kernel kernel_;
  argument_memory memory_;
  std::size_t work_group_size_ = 1;
};

/// An entry file of kernels/, built. Its kernels all run in groups of one size.
class program {
 public:
  program(const runtime& owner, program_builder builder, std::string_view entry,
          std::uint32_t work_group_size)
      : owner_(owner), work_group_size_(work_group_size), surplus_words_(builder.surplus_words()) {
    program_cache& programs = programs_of(owner);
    const bool warns = programs.reports_warnings() && builder.has_users_code();
    builder.set("WORK_GROUP_SIZE", work_group_size);
    program_ = programs.get(builder.source(entry, warns), warns);
  }

  /// Refuses one that the device could not launch.
  kernel make_kernel(const char* name) const {
    kernel made(program_, name, work_group_size_);
    require_room_for_arguments(made.get(), name);
    if (limits_of(owner_).reports_kernel_limits) require_room_for_group(made.get(), name);
    return made;
  }

 private:
  void require_room_for_arguments(cl_kernel made, const char* name) const {
    // One of a kernel's own arguments may be a pass_t.
    constexpr std::size_t own_surplus = 4;
    const std::size_t words =
        surplus_words_ + own_surplus +
        query<cl_uint>("clGetKernelInfo", clGetKernelInfo, made, CL_KERNEL_NUM_ARGS);
    const device_limits& limits = limits_of(owner_);
    if (words > limits.argument_words) {
      throw unsupported_error(concat(
          "the kernel ", name, " needs ", 8 * words, " bytes of arguments, but ", limits.name,
          " allows ", 8 * limits.argument_words, "; give fewer separate inputs and bound values"));
    }
  }

  void require_room_for_group(cl_kernel made, const char* name) const {
    const device_limits& limits = limits_of(owner_);
    const auto largest = group_info<std::size_t>(made, CL_KERNEL_WORK_GROUP_SIZE);
    if (largest < work_group_size_) {
      throw work_group_too_large(concat(limits.name, " runs ", name, " in groups of ", largest,
                                        " at most, not ", work_group_size_),
                                 work_group_size_);
    }
    const auto local_bytes = group_info<cl_ulong>(made, CL_KERNEL_LOCAL_MEM_SIZE);
    if (local_bytes > limits.local_memory_bytes) {
      throw unsupported_error(concat("the kernel ", name, " needs ", local_bytes,
                                     " bytes of local memory, but ", limits.name, " has ",
                                     limits.local_memory_bytes));
    }
  }

  template <class Value>
  Value group_info(cl_kernel made, cl_kernel_work_group_info key) const {
    return query<Value>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, made,
                        owner_.device().get(), key);
  }

  runtime owner_;
  compute::program program_;
  std::uint32_t work_group_size_;
  std::size_t surplus_words_;
};

}  // namespace histocl::detail
