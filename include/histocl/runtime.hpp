#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/tuning/device_limits.hpp>
#include <histocl/handle.hpp>
#include <histocl/tuning/file.hpp>
#include <histocl/tuning/origin.hpp>
#include <histocl/tuning/policy.hpp>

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
  /// The shape of each plan is added to this file, for `histocl tune --shapes`.
  std::filesystem::path shapes_file = {};
  /// If it is named, compiled programs are kept in this folder for later processes. They run as
  /// your code does, so nobody else should be able to write there.
  std::filesystem::path cache_folder = {};
  /// Beyond this, those that were used longest ago are removed.
  std::uint64_t cache_bytes = std::uint64_t{256} << 20;
};

namespace detail {

class plan_cache;
class program_cache;
class shape_log;
class tuning_catalogue;
struct runtime_state;

struct runtime_handle {
  std::shared_ptr<runtime_state> shared;
  /// Those of one-call functions. A plan's own runtime has none, or it would own itself.
  std::shared_ptr<plan_cache> plans = {};
};

}  // namespace detail

/// One context and device, their tuning, and the programs and recent one-call plans made for them.
/// Copies share those, and any number of threads may use a runtime at once.
class runtime {
 public:
  runtime(context_handle context, device_handle device, runtime_options options = {});

  runtime(const compute::context& context, const compute::device& device,
          runtime_options options = {})
      : runtime(context.get(), device.get(), std::move(options)) {}

  /// For the queue's context and device. The queue is not kept.
  explicit runtime(queue_handle queue, runtime_options options = {});

  /// A `compute::context`.
  const detail::shared_handle<compute::context, cl_context>& context() const;
  const compute::device& device() const;

  /// How many programs have been compiled, or taken from the `cache_folder`, so far.
  std::size_t programs_built() const;

  /// A line for each tuning file and each entry that could not be read, with the reason.
  const std::vector<std::string>& tuning_notes() const;

 private:
  friend struct detail::access;
  explicit runtime(detail::runtime_handle state) : state_(std::move(state)) {}

  detail::runtime_handle state_;
};

namespace detail {

const device_limits& limits_of(const runtime& owner);
const tuning_catalogue& tuning_of(const runtime& owner);
program_cache& programs_of(const runtime& owner);
shape_log& shapes_of(const runtime& owner);

/// One that plans as for a device with these limits, with no tuning, and runs on the queue's.
runtime described_runtime(cl_command_queue queue, const device_limits& limits,
                          runtime_options options = {});

/// The entries that a runtime with these options would have.
tuning_catalogue load_tuning(cl_device_id device, const device_limits& limits,
                             const runtime_options& options);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/runtime.ipp>
#endif
