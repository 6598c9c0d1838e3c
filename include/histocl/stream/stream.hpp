#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

#include <histocl/call_options.hpp>
#include <histocl/detail/stream/staging.hpp>
#include <histocl/plan.hpp>

namespace histocl {

/// One of the devices that share a stream of host data.
struct device_queue {
  runtime owner;
  compute::command_queue queue;
};

namespace detail {

inline std::vector<device_queue> one_device(const runtime& owner, cl_command_queue queue) {
  return {{owner, retained(queue)}};
}

/// Hands a dataset's chunks to devices, each of which takes the next when it has room.
class chunk_stream {
 public:
  chunk_stream(const std::vector<device_queue>& devices, const dataset& data,
               const call_options& options)
      : devices_(devices), options_(options), chunks_(cut(devices, data, options)) {}

  const chunking& chunks() const { return chunks_; }

  /// A dataset of the chunks' shape, to plan with.
  dataset example(const runtime& owner) const {
    chunk first = chunks_.at(0);
    if (!first.offsets.empty()) first.data.offsets = upload(owner, first.offsets);
    return access::make<dataset>(std::move(first.data));
  }

  /// Calls `work(device)` for each device, side by side, and returns the results in their order.
  template <class Work>
  auto on_each_device(const Work& work) {
    const auto guarded = [&](const device_queue& device) {
      try {
        return work(device);
      } catch (...) {
        next_ = chunks_.chunks();
        throw;
      }
    };
    using result = std::invoke_result_t<Work, const device_queue&>;
    std::vector<std::future<result>> running;
    running.reserve(devices_.size());
    for (const device_queue& device : devices_) {
      const std::launch where = running.empty() ? std::launch::deferred : std::launch::async;
      running.push_back(std::async(where, guarded, std::cref(device)));
    }
    std::vector<result> results;
    results.reserve(running.size());
    for (std::future<result>& each : running) results.push_back(each.get());
    return results;
  }

  /// Calls `enqueue(data, first_segment, after)`, which returns its last event, until no chunk is
  /// left, and waits. One chunk is copied while the one before is in use.
  template <class Enqueue>
  void drain(const device_queue& device, const Enqueue& enqueue) {
    cl_int code = CL_SUCCESS;
    // Deprecated since OpenCL 2.0, but the only way on a 1.2 platform.
    BOOST_COMPUTE_DISABLE_DEPRECATED_DECLARATIONS();
    const compute::command_queue copy_queue(
        clCreateCommandQueue(device.owner.context(), device.owner.device().get(), 0, &code), false);
    BOOST_COMPUTE_ENABLE_DEPRECATED_DECLARATIONS();
    check(code, "clCreateCommandQueue");
    const bool shares =
        resolver(options_.policy, limits_of(device.owner)).limits().shares_host_memory;
    std::array<staging, 2> stagings = {
        {{device.owner, copy_queue, shares}, {device.owner, copy_queue, shares}}};
    for (std::size_t turn = 0;; ++turn) {
      staging& place = stagings.at(turn % 2);
      finish(place);
      const std::size_t number = next_++;
      if (number >= chunks_.chunks()) return finish(stagings.at((turn + 1) % 2));
      chunk part = chunks_.at(number);
      const std::size_t first_segment = part.first_segment;
      const dataset data = place.load(std::move(part));
      try {
        place.keep_until(enqueue(data, first_segment, wait_list(place.copies())));
      } catch (...) {
        // Some of its kernels may be reading the caller's memory.
        clFinish(device.queue);
        throw;
      }
      check(clFlush(device.queue), "clFlush");
    }
  }

 private:
  static chunking cut(const std::vector<device_queue>& devices, const dataset& data,
                      const call_options& options) {
    if (devices.empty()) throw argument_error("the list of devices is empty");
    // They may be what writes the host's data.
    wait_for(options.after);
    std::size_t bytes = options.chunk_bytes != 0 ? options.chunk_bytes : std::size_t{64} << 20;
    for (const device_queue& each : devices) {
      bytes = std::min<std::size_t>(bytes, limits_of(each.owner).max_allocation_bytes);
    }
    return {state_of(data), bytes, devices.front().queue};
  }

  void finish(staging& place) {
    if (!place.is_in_use()) return;
    const std::size_t items = place.finish();
    const std::scoped_lock lock(progress_mutex_);
    items_done_ += items;
    if (options_.on_progress) options_.on_progress(items_done_, chunks_.items());
  }

  const std::vector<device_queue>& devices_;
  const call_options& options_;
  chunking chunks_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex progress_mutex_;
  std::uint64_t items_done_ = 0;
};

}  // namespace detail
}  // namespace histocl
