#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <bench/peers/peers.hpp>
#include <bench/trial.hpp>
#include <histocl/histocl.hpp>

namespace histocl::bench {

/// The device that is measured, with the data that is loaded on it.
class contender {
 public:
  explicit contender(const compute::device& device);
  contender(const contender&) = delete;
  contender& operator=(const contender&) = delete;
  ~contender();

  /// Copies the data of the trials that follow to the device. It must outlive them.
  void load(const void* data, std::size_t bytes);

  const runtime& owner() const { return runtime_; }
  const detail::device_limits& limits() const { return detail::limits_of(runtime_); }
  bool is_cpu() const { return limits().is_cpu; }
  compute::command_queue& queue() { return queue_; }
  const view& data() const { return data_; }

  /// CUB on the same device and data, if it is built in and runs there.
  const std::optional<cub_peer>& cub() const { return cub_; }

  /// Fills an output with junk, as new memory may still hold the right answer of the last policy.
  void spoil(const view& output);

  /// Enqueues the plan with these arguments, and waits.
  template <class Plan, class... Arguments>
  std::function<void()> runner(Plan plan, const Arguments&... arguments) {
    return [this, held = std::make_shared<Plan>(std::move(plan)), arguments...] {
      held->enqueue(queue_, arguments...);
      queue_.finish();
    };
  }

  /// Reading so much of the data, and writing so much elsewhere.
  trial floor(std::size_t read_bytes, std::size_t written_bytes = 0);

  /// Copying the loaded data from `host` again.
  trial copy(const void* host);

  /// The same from pinned memory, which is as fast as the bus allows.
  trial pinned_copy(const void* host);

 private:
  compute::context context_;
  compute::command_queue queue_;
  runtime runtime_;
  compute::program reader_;
  view data_;
  std::optional<cub_peer> cub_;
};

}  // namespace histocl::bench
