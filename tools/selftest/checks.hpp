#pragma once

// A call of each operation, and what the host says that it must give.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <histocl/histocl.hpp>

namespace histocl::selftest {

/// Every result here is a whole number below 2^53.
using numbers = std::vector<double>;

/// Whole numbers, so that the host finds their bins by integer division and adds them exactly.
struct specimen {
  specimen(runtime given_owner, cl_command_queue given_queue, std::size_t items);

  runtime owner;
  cl_command_queue queue;
  /// Half are one value, and a few lie past the last bin.
  std::vector<float> samples;
  std::vector<float> weights;
  std::vector<std::uint8_t> bytes;
  view device_samples, device_weights, device_bytes;
};

struct check {
  std::string name;
  std::function<numbers(const specimen&, const policy&)> on_device;
  std::function<numbers(const specimen&)> on_host;
};

std::vector<check> all_checks();

}  // namespace histocl::selftest
