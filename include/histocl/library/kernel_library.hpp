#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <histocl/detail/stages/library_source.hpp>
#include <histocl/detail/stages/scan.hpp>
#include <histocl/library/container.hpp>

namespace histocl {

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
  kernel_library(runtime owner, std::string name, const library_options& options = {})
      : owner_(std::move(owner)),
        limits_(detail::resolver(options.policy, detail::limits_of(owner_)).limits()),
        item_type_(options.item_type),
        offset_type_(options.offset_type) {
    detail::require_container_types(item_type_, offset_type_);
    if (options.local_keys != 0 || options.local_capacity != 0) {
      detail::require_container_size(options.local_keys, options.local_capacity);
    }
    if (options.sample_types.size() != options.axes.size()) {
      throw argument_error(detail::concat(options.axes.size(),
                                          " axes need as many sample_types, not ",
                                          options.sample_types.size()));
    }
    if (!options.axes.empty()) {
      samples_ = samples_of(options.sample_types);
      take_axes(detail::bin_layout(options.axes, 1, options.axes.size()));
    }
    source_ = detail::library_source(make_program(options), "kernel_library.cl",
                                     detail::checked_library_name(std::move(name)));
  }

  /// To stand before the user's own source.
  const std::string& source() const { return source_; }

  /// Sets the kernel's NAME_AXES_PARAMETERS, which start at `index`, and returns the index after
  /// them. The kernel doesn't keep the axes alive: it must be enqueued before the library is
  /// rebound or destroyed.
  cl_uint set_axes(cl_kernel kernel, cl_uint index) const {
    if (!binner_) throw argument_error("set_axes: the library has no axes");
    return detail::set_arguments(kernel, index, bind());
  }

  /// The same for NAME_PARAMETERS(container).
  cl_uint set_container(cl_kernel kernel, cl_uint index, const container& given) const {
    require_fitting(given);
    return detail::with_container_arguments(
        given, limits_.has_atomics64, [&](const auto&... arguments) {
          return detail::set_arguments(kernel, index, arguments...);
        });
  }

  /// Takes other axes of the same kinds and outside rules, for later calls of `set_axes`. The
  /// source stays the same.
  void rebind(const axis_list& axes) {
    if (!layout_) throw argument_error("rebind: the library has no axes");
    detail::bin_layout layout(axes, 1, layout_->dimensions);
    detail::require_same_shape(*layout_, layout);
    take_axes(std::move(layout));
  }

 private:
  /// Stands in for the user's values, which are computed as far as the axes can know.
  detail::dataset_state samples_of(const std::vector<scalar_type>& types) const {
    std::vector<input> inputs;
    for (const scalar_type type : types) {
      if (type == scalar_type::float64)
        detail::require_fp64(limits_, "a library for float64 samples");
      inputs.emplace_back(expression("0"),
                          type == scalar_type::float16 ? scalar_type::float32 : type, 0);
    }
    return detail::state_of(points(inputs));
  }

  void take_axes(detail::bin_layout layout) {
    const detail::ieee_defaults exactly;
    binner_ = detail::binner(owner_, limits_, samples_, layout);
    widths_.assign(layout.given.size(), {});
    for (std::size_t k = 0; k < layout.given.size(); ++k) {
      const detail::axis_state& state = detail::state_of(layout.given[k]);
      if (state.options.outside != outside::wrap) continue;
      const double width = detail::even_edges(state.bins, state.lo, state.hi).bin_width();
      const bool is_double =
          samples_.source_of(samples_.coordinate(0, k)).type == scalar_type::float64;
      widths_[k] = {detail::typed_argument(
          "bin_width", width, is_double ? scalar_type::float64 : scalar_type::float32)};
    }
    layout_ = std::move(layout);
  }

  detail::bindings bind() const {
    detail::bindings bound;
    if (binner_) binner_->bind(bound);
    for (std::size_t k = 0; k < widths_.size(); ++k)
      bound.add(detail::axis_prefix(detail::concat("x", k)), widths_[k]);
    return bound;
  }

  detail::program_builder make_program(const library_options& options) const {
    detail::program_builder builder(limits_, bind(), "lib_");
    detail::add_group_scan(builder, "uint", "add_sat(a, b)");
    detail::add_containers(
        builder, {options.local_keys, std::max<std::size_t>(options.local_capacity, 1), item_type_,
                  offset_type_, options.local_is_bulk});
    builder.set("HAS_AXES", !options.axes.empty());
    if (binner_) detail::add_bins(builder, *binner_, samples_);
    return builder;
  }

  void require_fitting(const container& given) const {
    const auto require = [&](const char* name, const view& values, scalar_type type,
                             std::size_t least) {
      detail::require_packed(values, name);
      detail::require_usable(owner_, name, detail::memory_of(values), CL_MEM_WRITE_ONLY);
      if (values.type() == type && values.size() >= least) return;
      throw argument_error(detail::concat("the container's ", name, " must hold at least ", least,
                                          " of ", type, ", not ", values.size(), " of ",
                                          values.type()));
    };
    require("offsets", given.offsets, offset_type_, 1);
    require("items", given.items, item_type_, 0);
    if (!given.status.empty()) require("status", given.status, scalar_type::uint32, 1);
    if (given.work.empty()) return;
    detail::require_container_size(given.offsets.size() - 1, given.items.size());
    require("work", given.work, scalar_type::uint32, given.offsets.size() + 2);
    detail::require_aligned_work(given.work);
  }

  runtime owner_;
  detail::device_limits limits_;
  scalar_type item_type_, offset_type_;
  detail::dataset_state samples_{};
  std::optional<detail::bin_layout> layout_;
  std::optional<detail::binner> binner_;
  /// What the windows of each axis that wraps need.
  std::vector<detail::argument_list> widths_;
  std::string source_;
};

}  // namespace histocl
