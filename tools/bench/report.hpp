#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace histocl::bench {

struct peer_time {
  std::string name;
  double milliseconds;
  std::size_t inexact_bins = 0;
};

struct measurement {
  std::string workload, distribution;
  double milliseconds;
  /// The first is the time to read the input and, for a feature, to write the output.
  std::vector<peer_time> peers = {};
};

std::string table_heading();
std::string table_row(const measurement& row);

/// One entry for each measurement and peer.
std::string to_json(const std::vector<measurement>& rows);

}  // namespace histocl::bench
