#pragma once

#include <mutex>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/range.hpp>

namespace histocl {
namespace detail {

class range_plan : public plan_base {
 public:
  range_plan(const runtime& owner, const dataset& data, const histocl::policy& wanted)
      : plan_base(owner, data, rounded_items(data.size()), 0, wanted, scratch_owner::plan) {
    state_->build({}, [&](const planning& plan) { stage_.emplace(plan); });
    // The status is last, so that one read gets both.
    output_ = allocate_zeros(owner, scalar_type::uint64, stage_->keys() + 1);
  }

  std::vector<value_range> find(const feed& input) {
    std::vector<value_range> ranges(input.example.channels() * input.example.dimensions());
    const view keys = output_.slice(0, stage_->keys());
    const view status = status_word();
    compute::event unread;
    input.drain([&](const dataset& chunk, std::size_t, const wait_list& after) {
      // A chunk late, so that the device is never waited for while it could copy.
      widen(ranges, input.queue, unread);
      stage_->enqueue(
          state_->start_call(input.queue, after, chunk,
                             {{"keys", keys, scalar_type::uint64, keys.size()}}, status),
          keys);
      return unread = state_->chain.end();
    });
    widen(ranges, input.queue, unread);
    return ranges;
  }

 private:
  view status_word() const {
    return reinterpret(output_.slice(stage_->keys(), 1), scalar_type::uint32).slice(0, 1);
  }

  /// By what the call that ends with `done` has found, if there was one.
  void widen(std::vector<value_range>& ranges, cl_command_queue queue,
             const compute::event& done) const {
    if (done.get() == nullptr) return;
    const auto keys = download<std::uint64_t>(output_, queue, done);
    if (keys.back() != 0) check_status(status_word(), queue);
    const dataset_state& shape = state_->shape;
    const ieee_defaults exactly;
    for (std::size_t pair = 0; pair < keys.size() / 2; ++pair) {
      if (keys[2 * pair] > keys[2 * pair + 1]) continue;
      const std::size_t k = pair % ranges.size();
      const column& values = shape.coordinate(k / shape.dimensions(), k % shape.dimensions());
      const key_space space(shape.source_of(values).type);
      widen_range(ranges[k], bounds{space.value(keys[2 * pair]), space.value(keys[2 * pair + 1])});
    }
  }

  std::optional<range_stage> stage_;
  view output_;
};

inline std::vector<value_range> ranges_in(const feed& input) {
  std::vector<value_range> ranges;
  with_kept_plan(
      input.owner, {"", input.example, input.options, input.example.channels() * 16 * 1024},
      [&] { return range_plan(input.owner, input.example, input.options.policy); },
      [](const range_plan&) {}, [&](range_plan& plan) { ranges = plan.find(input); });
  return ranges;
}

}  // namespace detail

HISTOCL_INLINE std::vector<value_range> find_range(const runtime& owner, const dataset& data,
                                                   queue_handle queue,
                                                   const call_options& options) {
  const dataset samples = detail::samples_of(data);
  if (detail::is_on_host(detail::state_of(samples)))
    return find_range({{owner, detail::retained(queue)}}, samples, options);
  return detail::ranges_in({owner, queue, options, samples});
}

HISTOCL_INLINE std::vector<value_range> find_range(const std::vector<device_queue>& devices,
                                                   const dataset& data,
                                                   const call_options& options) {
  std::vector<value_range> ranges(data.channels() * data.dimensions());
  std::mutex widening;
  detail::feed_devices(devices, detail::samples_of(data), options, [&](const detail::feed& input) {
    const std::vector<value_range> found = detail::ranges_in(input);
    const std::scoped_lock lock(widening);
    for (std::size_t k = 0; k < ranges.size(); ++k) detail::widen_range(ranges[k], found[k]);
  });
  return ranges;
}

HISTOCL_INLINE axis covering(std::size_t bins, const value_range& range, outside rule) {
  const detail::ieee_defaults exactly;
  const axis_options options{.closed = true, .outside = rule};
  if (!range) return regular(bins, 0, 1, options);
  if (range->minimum != range->maximum)
    return regular(bins, range->minimum, range->maximum, options);
  constexpr double largest = (std::numeric_limits<double>::max)();
  const double middle = range->minimum.to_double();
  return regular(bins, (std::min)(middle - 0.5, std::nextafter(middle, -largest)),
                 (std::max)(middle + 0.5, std::nextafter(middle, largest)), options);
}

}  // namespace histocl
