#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <histocl/library/container.hpp>

namespace histocl {

namespace detail {
struct library_axes;
}

struct library_options {
  /// Up to 8, or none for a container of plain keys; and the type of each one's samples.
  std::vector<axis> axes = {};
  std::vector<scalar_type> sample_types = {};
  /// Those of the containers, as in `container_options`.
  scalar_type item_type = scalar_type::uint32;
  scalar_type offset_type = scalar_type::uint32;
  /// If not 0, the size of a container in local memory.
  std::size_t local_keys = 0, local_capacity = 0;
  bool local_is_bulk = false;
  histocl::policy policy = {};
};

/// OpenCL C for the user's own kernels: bins, containers and loops over neighbours, specialised for
/// some axes and types. Everything in it starts with its name, so several can share a program.
class kernel_library {
 public:
  kernel_library(runtime owner, std::string name, const library_options& options = {});

  /// To stand before the user's own source.
  const std::string& source() const { return source_; }

  /// Sets the kernel's NAME_AXES_PARAMETERS, which start at `index`, and returns the index after
  /// them. The kernel doesn't keep the axes alive: it must be enqueued before the library is
  /// rebound or destroyed.
  cl_uint set_axes(kernel_handle kernel, cl_uint index) const;

  /// The same for NAME_PARAMETERS(container).
  cl_uint set_container(kernel_handle kernel, cl_uint index, const container& given) const;

  /// Takes other axes of the same kinds and outside rules, for later calls of `set_axes`. The
  /// source stays the same.
  void rebind(const axis_list& axes);

 private:
  runtime owner_;
  detail::device_limits limits_;
  scalar_type item_type_, offset_type_;
  std::shared_ptr<const detail::library_axes> axes_;
  std::string source_;
};

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/library/kernel_library.ipp>
#endif
