#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/jit/capabilities.hpp>
#include <histocl/detail/jit/identity.hpp>
#include <histocl/detail/jit/program_cache.hpp>
#include <histocl/detail/shelf.hpp>
#include <histocl/detail/tuning/catalogue.hpp>

namespace histocl {

struct runtime_options {
  /// Sees each generated program before it is built, on the thread that needs it.
  std::function<void(std::string_view source)> on_build = {};
  /// Entries that go before all others. If it is missing, damaged or newer, the runtime is refused.
  std::filesystem::path tuning_file = {};
  /// Whether to read `user_tuning_file()`.
  bool use_user_tuning = true;
  bool use_built_in_tuning = true;
  /// Hears each of the compiler's warnings about your own OpenCL C, when that is built. Some
  /// drivers then print their number on stderr.
  std::function<void(std::string_view warning)> on_warning = {};
};

namespace detail {

inline tuning_catalogue load_tuning(cl_device_id device, const device_limits& limits,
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
        programs(context, device, std::move(options.on_build), std::move(options.on_warning)) {}

  shared_handle<compute::context, cl_context> context;
  compute::device device;
  device_limits limits;
  tuning_catalogue tuning;
  program_cache programs;
};

struct runtime_handle {
  std::shared_ptr<runtime_state> shared;
  /// The plans of one-call functions. A plan's own runtime has none, or it would own itself.
  std::shared_ptr<shelf> plans = {};

  runtime_state* operator->() const { return shared.get(); }
};

}  // namespace detail

/// One context and device, their tuning, and the programs and recent one-call plans made for them.
/// Copies share those, and any number of threads may use a runtime at once.
class runtime {
 public:
  runtime(cl_context context, cl_device_id device, runtime_options options = {}) {
    if (context == nullptr) throw argument_error("runtime: context is null");
    if (device == nullptr) throw argument_error("runtime: device is null");
    state_ = {std::make_shared<detail::runtime_state>(context, device, std::move(options)),
              std::make_shared<detail::shelf>()};
  }

  runtime(const compute::context& context, const compute::device& device,
          runtime_options options = {})
      : runtime(context.get(), device.get(), std::move(options)) {}

  /// For the queue's context and device. The queue is not kept.
  explicit runtime(cl_command_queue queue, runtime_options options = {})
      : runtime(detail::queue_info<cl_context>(queue, CL_QUEUE_CONTEXT),
                detail::queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE), std::move(options)) {}

  /// A `compute::context`.
  const auto& context() const { return state_->context; }
  const compute::device& device() const { return state_->device; }

  /// How many programs have been compiled so far.
  std::size_t programs_built() const { return state_->programs.builds(); }

  /// A line for each tuning file and each entry that could not be read, with the reason.
  const std::vector<std::string>& tuning_notes() const { return state_->tuning.notes(); }

 private:
  friend struct detail::access;
  explicit runtime(detail::runtime_handle state) : state_(std::move(state)) {}

  detail::runtime_handle state_;
};

namespace detail {

inline const device_limits& limits_of(const runtime& owner) { return state_of(owner)->limits; }
inline program_cache& programs_of(const runtime& owner) { return state_of(owner)->programs; }
inline shelf& shelf_of(const runtime& owner) { return *state_of(owner).plans; }

inline runtime without_shelf(const runtime& owner) {
  return access::make<runtime>(runtime_handle{state_of(owner).shared});
}

}  // namespace detail
}  // namespace histocl
