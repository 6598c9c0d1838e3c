#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace histocl::bench {

struct timing {
  /// A peer, or histocl's policy.
  std::string name;
  double milliseconds = 0;
  std::size_t inexact_bins = 0;
  /// If not empty, why there is no time.
  std::string failure = {};
};

struct grid_point {
  std::string type;
  std::size_t bins, samples, offset;

  bool operator==(const grid_point&) const = default;
};

struct measurement {
  std::string workload, distribution;
  timing ours;
  /// The same policy without inline PTX.
  std::optional<timing> portable;
  /// The first is the time to read the input and, for a feature, to write the output.
  std::vector<timing> peers;
  std::optional<grid_point> grid;
};

struct table_columns {
  bool has_portable;
  /// 0 for no such column.
  std::size_t policy_width;
};

std::string table_heading(const table_columns& shown);
std::string table_row(const measurement& row, const table_columns& shown);

/// One entry for each measurement and peer.
std::string to_json(const std::vector<measurement>& rows);

}  // namespace histocl::bench
