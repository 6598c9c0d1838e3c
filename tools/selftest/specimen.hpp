#pragma once

// The data that is checked, ways to bin it, and what the host finds in those bins.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <histocl/histocl.hpp>

namespace histocl::selftest {

constexpr std::size_t last_edge = 1'000'000;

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

/// An item's bin. Any past the last drops it.
using bin_rule = std::function<std::size_t(const specimen&, std::size_t item)>;

struct binning {
  std::size_t bins;
  bin_rule bin_of;
  std::function<dataset(const specimen&)> data;
  std::vector<axis> axes;
};

binning evenly(std::size_t bins);
binning by_squares();
binning by_byte();
binning by_sample_and_byte();
binning by_masked_rows();
binning from_host(binning rule);

template <class Combine>
numbers fold_bins(const specimen& in, const binning& rule, Combine combine) {
  numbers totals(rule.bins);
  for (std::size_t item = 0; item < in.samples.size(); ++item) {
    const std::size_t bin = rule.bin_of(in, item);
    if (bin < rule.bins) totals[bin] = combine(totals[bin], item);
  }
  return totals;
}

numbers true_sums(const specimen& in, const binning& rule);
grouping_result true_groups(const specimen& in, const binning& rule);

}  // namespace histocl::selftest
