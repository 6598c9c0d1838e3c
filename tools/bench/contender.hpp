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

  outcome run_histocl(const job& task);
  double read_milliseconds(const job& task);
  std::optional<outcome> run_boost_compute(const job& task);

 private:
  outcome run_byte_histogram(const job& task);

  template <class Plan, class Output>
  double time_plan(Plan& plan, const input& samples, const Output& output);

  compute::context context_;
  compute::command_queue queue_;
  runtime runtime_;
  policy policy_;
  compute::program reader_;
  view data_;
};

}  // namespace histocl::bench
