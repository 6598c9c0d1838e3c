#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tune/plans.hpp>
#include <tune/validator.hpp>

namespace histocl::tune {

/// What all workloads on one device share: programs, samples and references, each made once.
class testbed {
 public:
  using planner = std::function<any_plan(const runtime&, const plan_request&)>;

  /// Of the options' tuning files, only what they switch off holds.
  explicit testbed(const compute::device& device, const runtime_options& options = {},
                   planner plan = make_plan);
  testbed(const testbed&) = delete;
  testbed& operator=(const testbed&) = delete;

  const runtime& owner() const { return runtime_; }
  compute::command_queue& queue() { return queue_; }
  validator& checker() { return validator_; }

  /// Enough to pass the cache, where the device has room for several such inputs.
  std::size_t large_bytes() const;

  std::vector<workload> standard_workloads() const;

  void set_input(sample_set samples) { input_ = std::move(samples); }
  const sample_set& samples_of(const workload& work, const trial& input);
  /// Has threads compute the references that every candidate needs, while the driver compiles.
  void start_references(const workload& work);
  /// Waits for all that were started, so that no thread disturbs a timing.
  const std::vector<fingerprint>& reference(const workload& work, const trial& input);

  /// A new buffer that repeats the samples.
  view upload_repeated(const sample_set& samples, std::size_t items);

  any_plan plan(const plan_request& request) const { return planner_(runtime_, request); }
  /// Nothing if it would need a program that has not been built, or is refused.
  std::optional<any_plan> plan_without_building(const plan_request& request);

 private:
  void start_reference(const workload& work, const trial& input);

  bool may_build_ = true;
  planner planner_;
  compute::context context_;
  compute::command_queue queue_;
  runtime runtime_;
  validator validator_;
  std::optional<sample_set> input_;
  std::map<std::pair<std::string, std::size_t>, sample_set> generated_;
  std::map<std::pair<std::string, std::string>, std::shared_future<std::vector<fingerprint>>>
      references_;
};

}  // namespace histocl::tune
