#pragma once

#include <array>
#include <atomic>
#include <future>
#include <mutex>

#include <histocl/detail/plan_cache.hpp>
#include <histocl/detail/stream/staging.hpp>
#include <histocl/detail/tuning/resolver.hpp>

namespace histocl::detail {

/// Hands a dataset's chunks to devices, each of which takes the next when it has room.
class chunk_stream {
 public:
  explicit chunk_stream(chunking cut) : chunks(std::move(cut)) {}

  void run(const device_queue& device, std::size_t number, std::size_t devices,
           const call_options& options, const feed_user& work) try {
    chunk first = chunks.at(0);
    if (!first.offsets.empty()) first.data.offsets = upload(device.owner, first.offsets);
    work({device.owner, device.queue, options, access::make<dataset>(std::move(first.data)),
          chunks.max_segments(), devices == 1 && chunks.chunks() == 1, number, this});
  } catch (...) {
    next_ = chunks.chunks();
    throw;
  }

  /// Waits for all.
  void drain(const feed& device, const feed::consumer& take) {
    // Pinning memory is slow, so the runtime keeps it beside its plans.
    plan_cache& kept = *state_of(device.owner).plans;
    const std::size_t threads = std::clamp<std::size_t>(device.options.copy_threads, 1, 8);
    const std::string key = concat("copier ", threads);
    auto copies =
        std::static_pointer_cast<copier>(kept.take(key, [](const void*) { return true; }));
    if (!copies)
      copies = std::make_shared<copier>(device.owner.context(), device.owner.device(), threads);
    drain_through(*copies, device, take);
    if (copies->pinned_bytes() > 0) kept.put({key, copies, copies->pinned_bytes()});
  }

  const chunking chunks;

 private:
  /// One chunk is copied while the one before is in use.
  void drain_through(copier& copies, const feed& device, const feed::consumer& take) {
    const bool shares =
        resolver(device.options.policy, limits_of(device.owner)).limits().shares_host_memory;
    std::array<staging, 2> stagings = {
        {{device.owner, copies, shares}, {device.owner, copies, shares}}};
    for (std::size_t turn = 0;; ++turn) {
      staging& place = stagings.at(turn % 2);
      finish(place, device.options);
      const std::size_t number = next_++;
      if (number >= chunks.chunks()) return finish(stagings.at((turn + 1) % 2), device.options);
      chunk part = chunks.at(number);
      const std::size_t first_segment = part.first_segment;
      const dataset data = place.load(std::move(part));
      try {
        place.keep_until(take(data, first_segment, wait_list(place.copies())));
      } catch (const launch_refused& refusal) {
        clFinish(device.queue);
        // A new plan can begin again only if no chunk is lost by that.
        std::size_t following = number + 1;
        if (turn == 0 && next_.compare_exchange_strong(following, number)) throw;
        throw opencl_error(refusal);
      } catch (...) {
        // Some of its kernels may be reading the caller's memory.
        clFinish(device.queue);
        throw;
      }
      check(clFlush(device.queue), "clFlush");
    }
  }

  void finish(staging& place, const call_options& options) {
    const std::optional<std::size_t> items = place.finish();
    if (!items) return;
    const std::scoped_lock lock(progress_mutex_);
    items_done_ += *items;
    if (options.on_progress) options.on_progress(items_done_, chunks.items());
  }

  std::atomic<std::size_t> next_ = 0;
  std::mutex progress_mutex_;
  std::uint64_t items_done_ = 0;
};

HISTOCL_INLINE compute::event feed::drain(const consumer& take) const {
  if (stream == nullptr) return take(example, 0, options.after);
  stream->drain(*this, take);
  return {};
}

HISTOCL_INLINE std::size_t feed::items() const {
  if (stream != nullptr) return stream->chunks.items();
  if (const auto& cut = state_of(example).tiles) return cut->image.width * cut->image.height;
  const std::optional<view>& length = state_of(example).items.length;
  return length ? download_widened(*length, queue).front() : example.size();
}

HISTOCL_INLINE void feed_devices(const std::vector<device_queue>& devices, const dataset& data,
                                 const call_options& options, const feed_user& work,
                                 std::size_t output_bytes) {
  if (devices.empty()) throw argument_error("the list of devices is empty");
  // They may be what writes the host's data.
  wait_for(options.after);
  std::size_t bytes = options.chunk_bytes != 0 ? options.chunk_bytes : std::size_t{64} << 20;
  for (const device_queue& each : devices)
    bytes = std::min<std::size_t>(bytes, limits_of(each.owner).max_allocation_bytes);
  chunk_stream stream({state_of(data), bytes, output_bytes, devices.front().queue});
  const auto run = [&](std::size_t k) { stream.run(devices[k], k, devices.size(), options, work); };
  std::vector<std::future<void>> others;
  for (std::size_t k = 1; k < devices.size(); ++k)
    others.push_back(std::async(std::launch::async, run, k));
  run(0);
  for (std::future<void>& each : others) each.get();
}

HISTOCL_INLINE void feed_device(const runtime& owner, cl_command_queue queue, const dataset& data,
                                const call_options& options, const feed_user& work,
                                std::size_t output_bytes) {
  if (!is_on_host(state_of(data))) return work({owner, queue, options, data});
  feed_devices({{owner, retained(queue)}}, data, options, work, output_bytes);
}

}  // namespace histocl::detail
