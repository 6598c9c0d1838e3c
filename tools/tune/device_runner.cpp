#include <tune/device_runner.hpp>

#include <algorithm>
#include <chrono>
#include <tuple>

namespace histocl::tune {
namespace {

std::string first_line_of(const std::exception& fault) {
  const std::string text = fault.what();
  return text.substr(0, text.find('\n'));
}

std::string first_error_in(const std::string& log) {
  const std::size_t start = log.find("error") == std::string::npos ? 0 : log.find("error");
  return log.substr(start, log.find('\n', start) - start);
}

/// As an application sees it: from the call to the end of the work. Short runs are repeated.
template <class Work>
double median_milliseconds(const Work& work) {
  using clock = std::chrono::steady_clock;
  constexpr double enough_milliseconds = 2;
  std::vector<double> times;
  double total = 0;
  while (total < enough_milliseconds) {
    const clock::time_point start = clock::now();
    work();
    times.push_back(std::chrono::duration<double, std::milli>(clock::now() - start).count());
    total += times.back();
  }
  std::ranges::sort(times);
  return times[(times.size() - 1) / 2];
}

class device_runner : public runner {
 public:
  device_runner(testbed& bed, const workload& work)
      : bed_(bed), work_(work), trials_(trials_of(work)) {
    bed.start_references(work);
  }

  const std::vector<trial>& trials() const override { return trials_; }

  verdict check(const settings& candidate, std::size_t trial) override {
    const std::pair key(candidate, trial);
    if (!verdicts_.contains(key))
      verdicts_.emplace(key, run_and_compare(candidate, trials_[trial]));
    return verdicts_.at(key);
  }

  double milliseconds(const settings& candidate, std::size_t trial) override {
    const ready_call call = prepare(candidate, trials_[trial]);
    return median_milliseconds([&] { run(call); });
  }

  /// A copy both reads and writes, so it is given half of the bytes.
  double floor_milliseconds() override {
    const ready_call call = prepare({}, trials_.front());
    const auto bytes_of = [](const view& values) { return values.size() * size_of(values.type()); };
    const std::size_t read = bytes_of(call.samples) * samples_per_item(work_.kind);
    std::size_t moved = read;
    for (const view& output : call.outputs) moved += bytes_of(output);
    const view copy = allocate(bed_.owner(), scalar_type::uint8, std::min(moved / 2, read));
    const auto run_copy = [&] {
      bed_.queue().enqueue_copy_buffer(call.samples.buffer(), copy.buffer(), 0, 0, copy.size());
      bed_.queue().finish();
    };
    run_copy();
    return median_milliseconds(run_copy);
  }

  bool resolves_to(const settings& candidate, const settings& in_use) override {
    const trial& input = trials_.front();
    const std::optional<any_plan> plan = bed_.plan_without_building(
        {work_.kind, bed_.samples_of(work_, input), samples_for(input), input.bins, candidate});
    return plan && plan->in_use == in_use;
  }

 private:
  struct ready_call {
    const any_plan& plan;
    view samples;
    std::vector<view> outputs;
  };

  verdict run_and_compare(const settings& candidate, const trial& input) {
    try {
      const ready_call call = prepare(candidate, input);
      for (const view& output : call.outputs) bed_.checker().spoil(output);
      run(call);
      const std::vector<fingerprint>& expected = bed_.reference(work_, input);
      for (std::size_t k = 0; k < expected.size(); ++k) {
        if (k == 1 && work_.kind == operation::unordered)
          bed_.checker().sort_lists(call.outputs[0], call.outputs[1]);
        if (!bed_.checker().matches(call.outputs[k], expected[k]))
          return {outcome::wrong, detail::concat("it differs from the reference on ", input)};
      }
      return {.in_use = call.plan.in_use};
    } catch (const build_error& fault) {
      return {outcome::build_failed, first_error_in(fault.log())};
    } catch (const opencl_error& fault) {
      return {outcome::run_failed, first_line_of(fault)};
    } catch (const compute::opencl_error& fault) {
      return {outcome::run_failed, first_line_of(fault)};
    } catch (const error& fault) {
      return {outcome::refused, first_line_of(fault)};
    }
  }

  ready_call prepare(const settings& candidate, const trial& input) {
    const trial& planned = input.role == trial_role::probe ? trials_.front() : input;
    // Generated samples all have one type and range, so they share a plan.
    const std::tuple key(candidate, planned.samples == "input", planned.bins, planned.items);
    if (!plans_.contains(key)) {
      plans_.emplace(key, bed_.plan({work_.kind, bed_.samples_of(work_, planned),
                                     samples_for(planned), planned.bins, candidate}));
    }
    ready_call call{plans_.at(key), samples_for(input), {}};
    for (const auto& [type, size] : call.plan.outputs)
      call.outputs.push_back(room_in(outputs_[call.outputs.size()], type, size));
    if (call.plan.scratch_bytes > scratch_.size()) {
      // Half as much again, as each plan holds on to the scratch that it last had.
      const std::uint64_t most = detail::limits_of(bed_.owner()).max_allocation_bytes;
      const std::uint64_t generous = std::min<std::uint64_t>(call.plan.scratch_bytes / 2 * 3, most);
      room_in(scratch_, scalar_type::uint8,
              std::max<std::uint64_t>(call.plan.scratch_bytes, generous));
    }
    if (call.plan.scratch_bytes > 0) call.plan.set_scratch(scratch_);
    return call;
  }

  void run(const ready_call& call) {
    call.plan.enqueue(bed_.queue(), call.samples, call.outputs);
    detail::check(clFinish(bed_.queue()), "clFinish");
  }

  view samples_for(const trial& input) {
    view& samples = samples_[input.samples];
    const std::size_t size = has_two_columns(work_.kind)
                                 ? input.items + second_column(input.items)
                                 : input.items * samples_per_item(work_.kind);
    if (samples.size() < size) samples = bed_.upload_repeated(bed_.samples_of(work_, input), size);
    return samples.slice(0, input.items);
  }

  /// The start of `bytes`, which grows if need be.
  view room_in(view& bytes, scalar_type type, std::size_t size) {
    if (bytes.size() < size * size_of(type))
      bytes = allocate(bed_.owner(), scalar_type::uint8, size * size_of(type));
    return {bytes.buffer(), type, size};
  }

  testbed& bed_;
  workload work_;
  std::vector<trial> trials_;
  std::map<std::string, view> samples_;
  std::map<std::size_t, view> outputs_;
  view scratch_;
  std::map<std::tuple<settings, bool, std::size_t, std::size_t>, any_plan> plans_;
  std::map<std::pair<settings, std::size_t>, verdict> verdicts_;
};

}  // namespace

std::unique_ptr<runner> make_device_runner(testbed& bed, const workload& work) {
  return std::make_unique<device_runner>(bed, work);
}

}  // namespace histocl::tune
