#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <histocl/jit/arguments.hpp>
#include <histocl/jit/builder.hpp>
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

  kernel(const runtime& owner, const compute::program& program, const char* name,
         std::uint32_t work_group_size)
      : work_group_size_(work_group_size) {
    cl_int code = CL_SUCCESS;
    kernel_ = compute::kernel(clCreateKernel(program, name, &code), false);
    check(code, "clCreateKernel");

    const auto largest =
        query<std::size_t>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel_.get(),
                           owner.device().get(), CL_KERNEL_WORK_GROUP_SIZE);
    if (largest < work_group_size && limits_of(owner).reports_kernel_limits) {
      throw work_group_too_large(concat(limits_of(owner).name, " runs ", name, " in groups of ",
                                        largest, " at most, not ", work_group_size),
                                 work_group_size);
    }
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

/// A built program whose kernels all run in groups of one size.
class program {
 public:
  program(const runtime& owner, const program_builder& builder, std::uint32_t work_group_size)
      : owner_(owner),
        program_(state_of(owner)->programs.get(
            concat("#define WORK_GROUP_SIZE ", work_group_size, "\n", builder.source()))),
        work_group_size_(work_group_size) {}

  kernel make_kernel(const char* name) const { return {owner_, program_, name, work_group_size_}; }

 private:
  runtime owner_;
  compute::program program_;
  std::uint32_t work_group_size_;
};

}  // namespace histocl::detail
