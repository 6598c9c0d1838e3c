#pragma once

#include <optional>

#include <bench/workload.hpp>
#include <histocl/histocl.hpp>

namespace histocl::bench {

/// Everything that runs on the OpenCL device: histocl, a plain read, and Boost.Compute.
class contender {
 public:
  contender(const compute::device& device, policy chosen);
  contender(const contender&) = delete;
  contender& operator=(const contender&) = delete;
  ~contender();

  /// Copies the data of the jobs that follow to the device.
  void load(const void* data, std::size_t bytes);

  const runtime& owner() const { return runtime_; }
  compute::command_queue& queue() { return queue_; }
  const policy& chosen_policy() const { return policy_; }
  const view& data() const { return data_; }

  outcome run_histocl(const job& task);
  std::optional<outcome> run_boost_compute(const job& task);

  /// Reading so much of the data, and writing so much elsewhere.
  double floor_milliseconds(std::size_t read_bytes, std::size_t written_bytes = 0);

  /// Copying the loaded data from `host` again.
  double copy_milliseconds(const void* host);

  template <class Plan, class Samples, class Output>
  double time_plan(Plan& plan, const Samples& samples, const Output& output) {
    return median_milliseconds([&] {
      plan.enqueue(queue_, samples, output);
      queue_.finish();
    });
  }

 private:
  outcome run_byte_histogram(const job& task);

  compute::context context_;
  compute::command_queue queue_;
  runtime runtime_;
  policy policy_;
  compute::program reader_;
  view data_;
};

}  // namespace histocl::bench
