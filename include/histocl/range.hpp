#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/axis/kinds.hpp>
#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/range.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

struct bounds {
  number minimum, maximum;

  bool operator==(const bounds&) const = default;
};

/// Nothing where no sample is finite.
using value_range = std::optional<bounds>;

/// A regular, closed axis from the range's minimum to its maximum. A single value gets half a unit
/// on each side, as in NumPy, or more where doubles lie further apart. No range gets 0 to 1.
inline axis covering(std::size_t bins, const value_range& range, outside rule = outside::drop) {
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

namespace detail {

inline void widen_range(value_range& range, const value_range& more) {
  const ieee_defaults exactly;
  if (!range) range = more;
  if (!range || !more) return;
  if (more->minimum < range->minimum) range->minimum = more->minimum;
  if (more->maximum > range->maximum) range->maximum = more->maximum;
}

/// Keeps the ranges of all the chunks that it is given.
class range_finder : public plan_base {
 public:
  struct options {
    std::size_t max_items;
    histocl::policy policy;
    scratch_owner scratch = scratch_owner::plan;
  };

  range_finder(const runtime& owner, const dataset& data, const options& given)
      : plan_base(owner, data, given), ranges_(data.channels() * data.dimensions()) {
    build(given, [&](const planning& plan) {
      program_builder builder(plan.policy.limits(), bind(data));
      add_items(builder, shape());
      stage_.emplace(plan, std::move(builder), shape());
    });
    // The status is last, so that one read gets both.
    output_ = allocate_zeros(owner, scalar_type::uint64, stage_->keys() + 1);
  }

  /// Takes in what the call before found, so the device is never waited for while it could copy.
  compute::event enqueue(cl_command_queue queue, const dataset& data, const wait_list& after) {
    ranges(queue);
    const view keys = output_.slice(0, output_.size() - 1);
    const view status = status_in(output_.slice(keys.size(), 1));
    const bindings bound = bind(data);
    const running_call call = start_call(
        queue, after, data, bound, {{"keys", keys, scalar_type::uint64, keys.size()}}, status);
    stage_->enqueue(call, bound, keys);
    return unread_ = call.chain.end();
  }

  void restart() { std::ranges::fill(ranges_, std::nullopt); }

  const std::vector<value_range>& ranges(cl_command_queue queue) {
    if (unread_.get() == nullptr) return ranges_;
    const auto keys = download<std::uint64_t>(output_, queue, std::exchange(unread_, {}));
    if (keys.back() != 0) check_status(status_in(output_.slice(keys.size() - 1, 1)), queue);
    const ieee_defaults exactly;
    for (std::size_t pair = 0; pair < keys.size() / 2; ++pair) {
      if (keys[2 * pair] > keys[2 * pair + 1]) continue;
      const std::size_t k = pair % ranges_.size();
      const column& values = shape().coordinate(k / shape().dimensions(), k % shape().dimensions());
      const key_space space(shape().source_of(values).type);
      widen_range(ranges_[k], bounds{space.value(keys[2 * pair]), space.value(keys[2 * pair + 1])});
    }
    return ranges_;
  }

 private:
  static view status_in(const view& word) {
    return reinterpret(word, scalar_type::uint32).slice(0, 1);
  }

  std::optional<range_stage> stage_;
  view output_;
  compute::event unread_;
  std::vector<value_range> ranges_;
};

}  // namespace detail

/// Streams host data through several devices at once.
inline std::vector<value_range> find_range(const std::vector<device_queue>& devices,
                                           const dataset& data, const call_options& options = {}) {
  detail::chunk_stream stream(devices, detail::samples_of(data), options);
  const auto results = stream.on_each_device([&](const device_queue& device) {
    detail::range_finder finder(device.owner, stream.example(device.owner),
                                {stream.chunks().max_items(), options.policy});
    stream.drain(device, [&](const dataset& chunk, std::size_t, const wait_list& after) {
      return finder.enqueue(device.queue, chunk, after);
    });
    return std::vector(finder.ranges(device.queue));
  });
  std::vector<value_range> ranges = results.front();
  for (const std::vector<value_range>& each : results) {
    for (std::size_t k = 0; k < ranges.size(); ++k) detail::widen_range(ranges[k], each[k]);
  }
  return ranges;
}

/// The finite minimum and maximum of each channel's coordinates in turn, among the items that are
/// not masked. Weights and segments play no part. Blocks for one read-back, or one for each chunk
/// of host data, and compiles on first use.
inline std::vector<value_range> find_range(const runtime& owner, const dataset& data,
                                           cl_command_queue queue,
                                           const call_options& options = {}) {
  const dataset samples = detail::samples_of(data);
  if (detail::is_on_host(detail::state_of(samples))) {
    return find_range(detail::one_device(owner, queue), samples, options);
  }
  std::vector<value_range> ranges;
  detail::run_once<detail::range_finder>(
      owner, {"find_range", samples, options, samples.channels() * 16 * 1024},
      [](auto& finder) { finder.restart(); },
      [&](auto& finder) {
        finder.enqueue(queue, samples, options.after);
        ranges = finder.ranges(queue);
      },
      samples,
      detail::range_finder::options{detail::rounded_items(samples.size()), options.policy});
  return ranges;
}

}  // namespace histocl
