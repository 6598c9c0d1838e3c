#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <histocl/scalar_type.hpp>

namespace histocl::cli {

enum class command : std::uint8_t { devices, hist, group, count, scan };

/// As typed, since what they mean depends on the samples.
struct axis_flags {
  std::optional<std::int64_t> bins;
  std::vector<std::string> range;
  std::optional<std::string> edges;
  std::optional<unsigned> top_bits;
  bool closed = false;
  std::string outside = "drop";
};

struct options {
  command verb = command::devices;
  std::string input;
  std::optional<scalar_type> raw_type;
  axis_flags axis;
  std::string where;
  bool inclusive = false;

  bool json = false;
  std::vector<std::string> outputs;
  std::optional<std::string> offsets, items;

  std::string device, policy;
  bool show_source = false;
  bool time = false;
};

/// Nothing if the call asked for help or the version, which is then printed.
std::optional<options> parse_options(int argc, const char* const* argv);

}  // namespace histocl::cli
