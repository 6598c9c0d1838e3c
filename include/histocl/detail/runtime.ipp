#pragma once

#include <histocl/detail/jit/identity.hpp>
#include <histocl/detail/jit/program_cache.hpp>
#include <histocl/detail/jit/sub_groups.hpp>
#include <histocl/detail/plan_cache.hpp>
#include <histocl/detail/tuning/catalogue.hpp>
#include <histocl/detail/tuning/shape_log.hpp>

namespace histocl {
namespace detail {

HISTOCL_INLINE tuning_catalogue load_tuning(cl_device_id device, const device_limits& limits,
                                            const runtime_options& options) {
  return {query_identity(device, limits), options.tuning_file,
          options.use_user_tuning ? user_tuning_file() : std::filesystem::path(),
          options.use_built_in_tuning ? built_in_tuning() : std::span<const tuning_file>()};
}

struct runtime_state {
  runtime_state(cl_context context_handle, cl_device_id device_handle, runtime_options options)
      : context(retained(context_handle)),
        device(device_handle),
        limits(query_limits(device_handle)),
        tuning(load_tuning(device_handle, limits, options)),
        shapes(options.shapes_file),
        programs(context, device, std::move(options.on_build), std::move(options.on_warning),
                 {options.cache_folder, options.cache_bytes}) {
    limits.switched_off = tuning.switched_off();
    if (limits.sub_groups == sub_group_kind::khronos)
      limits.sub_group_size = probe_sub_group_size(context_handle, device_handle, limits);
  }

  shared_handle<compute::context, cl_context> context;
  compute::device device;
  device_limits limits;
  tuning_catalogue tuning;
  shape_log shapes;
  program_cache programs;
};

HISTOCL_INLINE const device_limits& limits_of(const runtime& owner) {
  return state_of(owner).shared->limits;
}

HISTOCL_INLINE const tuning_catalogue& tuning_of(const runtime& owner) {
  return state_of(owner).shared->tuning;
}

HISTOCL_INLINE program_cache& programs_of(const runtime& owner) {
  return state_of(owner).shared->programs;
}

HISTOCL_INLINE shape_log& shapes_of(const runtime& owner) { return state_of(owner).shared->shapes; }

HISTOCL_INLINE runtime described_runtime(cl_command_queue queue, const device_limits& limits,
                                         runtime_options options) {
  options.use_user_tuning = options.use_built_in_tuning = false;
  runtime made(queue, std::move(options));
  state_of(made).shared->limits = limits;
  return made;
}

}  // namespace detail

HISTOCL_INLINE runtime::runtime(context_handle context, device_handle device,
                                runtime_options options) {
  if (context == nullptr) throw argument_error("runtime: context is null");
  if (device == nullptr) throw argument_error("runtime: device is null");
  state_ = {std::make_shared<detail::runtime_state>(context, device, std::move(options)),
            std::make_shared<detail::plan_cache>()};
}

HISTOCL_INLINE runtime::runtime(queue_handle queue, runtime_options options)
    : runtime(detail::queue_info<cl_context>(queue, CL_QUEUE_CONTEXT),
              detail::queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE), std::move(options)) {}

HISTOCL_INLINE const detail::shared_handle<compute::context, cl_context>& runtime::context() const {
  return state_.shared->context;
}

HISTOCL_INLINE const compute::device& runtime::device() const { return state_.shared->device; }
HISTOCL_INLINE std::size_t runtime::programs_built() const {
  return state_.shared->programs.builds();
}

HISTOCL_INLINE const std::vector<std::string>& runtime::tuning_notes() const {
  return state_.shared->tuning.notes();
}

}  // namespace histocl
