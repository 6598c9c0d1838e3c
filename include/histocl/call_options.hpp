#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <histocl/tuning/policy.hpp>
#include <histocl/wait_list.hpp>

namespace histocl {

/// For the one-call functions.
struct call_options {
  histocl::policy policy = {};
  /// Events to wait for first, as an out-of-order queue needs.
  wait_list after = {};
  /// Host memory goes to the device about this many bytes at a time; 0 means 64 MiB.
  std::size_t chunk_bytes = 0;
  /// Called after each such chunk, by one thread at a time.
  std::function<void(std::uint64_t items_done, std::uint64_t items)> on_progress = {};
  /// How many threads may copy host memory for each device, the caller's included. More than 8 are
  /// not used.
  std::size_t copy_threads = 1;
};

}  // namespace histocl
