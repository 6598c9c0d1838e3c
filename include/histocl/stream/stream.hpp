#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include <histocl/call_options.hpp>
#include <histocl/plan.hpp>

namespace histocl {

/// One of the devices that share a stream of host data.
struct device_queue {
  runtime owner;
  /// A `compute::command_queue`, which may be given as a `cl::CommandQueue` too.
  detail::kept_queue queue;
};

namespace detail {

class chunk_stream;

/// One device's share of a call's data: all of it if it is on the device, or else chunks.
struct feed {
  /// Gets a chunk on the device, and returns the event that ends its use of that, if it is not
  /// over.
  using consumer = std::function<compute::event(const dataset& chunk, std::size_t first_segment,
                                                const wait_list& after)>;

  const runtime& owner;
  cl_command_queue queue;
  const call_options& options;
  /// To plan with: it has the chunks' shape, and as many items as the largest.
  const dataset& example;
  std::size_t max_segments = segments_of(example);
  /// There is one chunk and one device.
  bool is_whole = true;
  std::size_t device_number = 0;
  chunk_stream* stream = nullptr;

  /// Calls `take` for each chunk, and returns what is left to wait for.
  compute::event drain(const consumer& take) const;

  /// Those of all devices. The call's status must have shown a length on the device to be valid.
  std::size_t items() const;
};

using feed_user = std::function<void(const feed&)>;

/// Calls `work` for each device, side by side. Chunks leave room for `output_bytes` for each item.
void feed_devices(const std::vector<device_queue>& devices, const dataset& data,
                  const call_options& options, const feed_user& work, std::size_t output_bytes = 0);

void feed_device(const runtime& owner, cl_command_queue queue, const dataset& data,
                 const call_options& options, const feed_user& work, std::size_t output_bytes = 0);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/stream/stream.ipp>
#endif
