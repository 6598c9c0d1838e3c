#pragma once

#include <histocl/detail/library/container.hpp>
#include <histocl/detail/library/source.hpp>
#include <histocl/detail/plan_state.hpp>

namespace histocl {
namespace detail {

struct library_axes {
  library_axes(const runtime& owner, const device_limits& limits, dataset_state given,
               bin_layout bins)
      : samples(std::move(given)),
        layout(std::move(bins)),
        for_kernels(owner, limits, samples, layout) {}

  /// For kernels/library/bins.cl. The user's kernel has the samples, so nothing is bound for them.
  void add_source(program_builder& builder) const {
    builder.add_member("ulong", "items_size");
    builder.add_member("ulong", "items_first");
    add_items(builder, samples);
    for_kernels.add_source(builder, samples);
    builder.set("DIMENSIONS", samples.dimensions());
    builder.set("LIB_AXES_PARAMETERS", builder.bound_parameters());
    builder.set("LIB_AXES", concat("((lib_axes_t)", builder.bound_values(), ")"));
  }

  dataset_state samples;
  bin_layout layout;
  binner for_kernels;
};

/// Stands in for the user's values, which are computed as far as the axes can know.
inline dataset_state users_samples(const device_limits& limits,
                                   const std::vector<scalar_type>& types) {
  std::vector<input> inputs;
  for (const scalar_type type : types) {
    if (type == scalar_type::float64) require_fp64(limits, "a library for float64 samples");
    inputs.emplace_back(expression("0"), type == scalar_type::float16 ? scalar_type::float32 : type,
                        0);
  }
  return state_of(points(inputs));
}

}  // namespace detail

HISTOCL_INLINE kernel_library::kernel_library(runtime owner, std::string name,
                                              const library_options& options)
    : owner_(std::move(owner)),
      limits_(detail::resolver(options.policy, detail::limits_of(owner_)).limits()),
      item_type_(options.item_type),
      offset_type_(options.offset_type) {
  detail::require_container_types(item_type_, offset_type_);
  if (options.local_keys != 0 || options.local_capacity != 0) {
    detail::require_container_size(options.local_keys, options.local_capacity);
  }
  if (options.sample_types.size() != options.axes.size()) {
    throw argument_error(detail::concat(
        options.axes.size(), " axes need as many sample_types, not ", options.sample_types.size()));
  }
  if (!options.axes.empty()) {
    axes_ = std::make_shared<detail::library_axes>(
        owner_, limits_, detail::users_samples(limits_, options.sample_types),
        detail::bin_layout(options.axes, 1, options.axes.size()));
  }
  detail::program_builder builder(limits_, axes_ ? axes_->for_kernels.bound() : detail::bindings(),
                                  "lib_");
  detail::add_group_scan(builder, "uint", "add_sat(a, b)");
  detail::add_containers(
      builder, {options.local_keys, std::max<std::size_t>(options.local_capacity, 1), item_type_,
                offset_type_, options.local_is_bulk});
  builder.set("HAS_AXES", !options.axes.empty());
  if (axes_) axes_->add_source(builder);
  source_ = detail::library_source(std::move(builder), "kernel_library.cl",
                                   detail::checked_library_name(std::move(name)));
}

HISTOCL_INLINE cl_uint kernel_library::set_axes(kernel_handle kernel, cl_uint index) const {
  if (!axes_) throw argument_error("set_axes: the library has no axes");
  return detail::set_arguments(kernel, index, axes_->for_kernels.bound());
}

HISTOCL_INLINE void kernel_library::rebind(const axis_list& axes) {
  if (!axes_) throw argument_error("rebind: the library has no axes");
  detail::bin_layout layout(axes, 1, axes_->layout.dimensions);
  detail::require_same_shape(axes_->layout, layout);
  axes_ =
      std::make_shared<detail::library_axes>(owner_, limits_, axes_->samples, std::move(layout));
}

HISTOCL_INLINE cl_uint kernel_library::set_container(kernel_handle kernel, cl_uint index,
                                                     const container& given) const {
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
  if (!given.work.empty()) {
    detail::require_container_size(given.offsets.size() - 1, given.items.size());
    require("work", given.work, scalar_type::uint32, given.offsets.size() + 2);
    detail::require_aligned_work(given.work);
  }
  return detail::with_container_arguments(
      given, limits_.has_atomics64,
      [&](const auto&... arguments) { return detail::set_arguments(kernel, index, arguments...); });
}

}  // namespace histocl
