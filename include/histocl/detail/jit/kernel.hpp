#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <histocl/detail/jit/arguments.hpp>
#include <histocl/detail/jit/builder.hpp>
#include <histocl/detail/jit/program_cache.hpp>
#include <histocl/detail/jit/sub_groups.hpp>
#include <histocl/runtime.hpp>

namespace histocl::detail {

/// A kernel that needs too many registers for the work-group size it was built for.
class work_group_too_large : public unsupported_error {
 public:
  work_group_too_large(const std::string& message, std::uint32_t refused)
      : unsupported_error(message), refused_size(refused) {}

  std::uint32_t refused_size;
};

/// A kernel whose compiler has added to the local memory that was planned.
class local_memory_exceeded : public unsupported_error {
 public:
  local_memory_exceeded(const std::string& message, std::uint64_t excess)
      : unsupported_error(message), excess_bytes(excess) {}

  std::uint64_t excess_bytes;
};

/// The runtime remembers it, so a plan that is made afterwards takes smaller groups.
class launch_refused : public opencl_error {
 public:
  using opencl_error::opencl_error;
};

/// A driver that refuses groups as small as this has another reason than their size.
inline constexpr std::uint32_t least_fallback_group = 32;

inline bool calls_sub_groups(std::string_view source) {
  return source.find(" \"parts/sub_groups.cl\"\n") != std::string_view::npos;
}

/// A kernel object of its own, as setting arguments is not thread-safe.
class kernel {
 public:
  kernel() = default;

  kernel(const compute::program& program, const char* name, std::uint32_t work_group_size,
         std::atomic<launch_record>& record)
      : work_group_size_(work_group_size), record_(&record) {
    cl_int code = CL_SUCCESS;
    kernel_ = compute::kernel(clCreateKernel(program, name, &code), false);
    check(code, "clCreateKernel");
  }

  template <class... Arguments>
  void set(const Arguments&... arguments) {
    argument_writer writer(kernel_.get(), 0, &memory_);
    (writer.set(arguments), ...);
  }

  /// Takes what a launch has returned. If the kernel has run before, its size is not to blame.
  void check_launch(cl_int code) const {
    if (*record_ == launch_record::launched) return check(code, "clEnqueueNDRangeKernel");
    if ((code == CL_OUT_OF_RESOURCES || code == CL_INVALID_WORK_GROUP_SIZE) &&
        work_group_size_ > least_fallback_group) {
      *record_ = launch_record::refused;
      throw launch_refused(concat("the driver refused to launch groups of ", work_group_size_, " (",
                                  code, "); a new call or plan takes smaller ones"),
                           code);
    }
    check(code, "clEnqueueNDRangeKernel");
    *record_ = launch_record::launched;
  }

  cl_kernel get() const { return kernel_.get(); }
  std::size_t work_group_size() const { return work_group_size_; }

 private:
  compute::kernel kernel_;
  argument_memory memory_;
  std::size_t work_group_size_ = 1;
  std::atomic<launch_record>* record_ = nullptr;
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
    builder.set_teams(team_layout::of(builder.limits(), work_group_size));
    const std::string source = builder.source(entry, warns);
    has_sub_groups_ = calls_sub_groups(source);
    try {
      program_ =
          programs.get(source, warns, has_sub_groups_ ? builder.limits().sub_group_options : "");
    } catch (const opencl_error& fault) {
      // Adreno's way to refuse a size that the device reports as allowed.
      if (fault.code() != CL_OUT_OF_HOST_MEMORY || work_group_size <= least_fallback_group) throw;
      throw work_group_too_large(concat(fault.what(), ", for groups of ", work_group_size),
                                 work_group_size);
    }
  }

  /// Refuses one that the device could not launch.
  kernel make_kernel(const char* name) const {
    std::atomic<launch_record>& record = programs_of(owner_).record_of(program_, name);
    if (record == launch_record::refused) {
      throw work_group_too_large(
          concat("the driver has refused to launch ", name, " in groups of ", work_group_size_),
          work_group_size_);
    }
    kernel made(program_, name, work_group_size_, record);
    require_room_for_arguments(made.get(), name);
    if (!limits_of(owner_).reports_kernel_limits) return made;
    require_room_for_group(made.get(), name);
    if (has_sub_groups_) require_sub_group_size(made.get(), name);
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
      throw local_memory_exceeded(
          concat("the kernel ", name, " needs ", local_bytes, " bytes of local memory, but ",
                 limits.name, " has ", limits.local_memory_bytes),
          local_bytes - limits.local_memory_bytes);
    }
  }

  void require_sub_group_size(cl_kernel made, const char* name) const {
    const device_limits& limits = limits_of(owner_);
    if (limits.sub_groups == sub_group_kind::intel) return;
    const std::size_t size =
        sub_group_size_of(made, owner_.device().get(), limits.sub_groups, work_group_size_);
    if (size != limits.sub_group_size) {
      throw unsupported_error(concat(limits.name, " runs ", name, " in sub-groups of ", size,
                                     ", not ", limits.sub_group_size));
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
  bool has_sub_groups_ = false;
};

}  // namespace histocl::detail
