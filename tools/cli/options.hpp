#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <files/text.hpp>
#include <histocl/detail/tuning/entry.hpp>
#include <histocl/grouping.hpp>
#include <histocl/scalar_type.hpp>
#include <histocl/weights.hpp>

namespace histocl::cli {

enum class command : std::uint8_t {
  devices,
  hist,
  group,
  digitize,
  count,
  scan,
  quantile,
  unique,
  tune,
  selftest
};

inline constexpr std::string_view axis_spec_forms =
    "auto, regular:N[,LO,HI], log:N,LO,HI, integer:LO,HI, edges:A,B,...|FILE, top-bits:N[,S], "
    "category:A,B,...|FILE or custom:N,CODE, and then any of :closed :flow :clamp :wrap";

/// As typed, since what they mean depends on the samples. Each is given once or once per axis.
struct axis_flags {
  std::vector<std::string> specs;
  /// Nothing for `auto`.
  std::vector<std::optional<std::size_t>> bins;
  /// Two for each use.
  std::vector<std::string> range;
  std::vector<std::string> edges;
  std::vector<unsigned> top_bits;
  std::vector<std::string> outside;
  bool closed = false;
};

/// Text that was not given is empty.
struct options {
  command verb = command::devices;
  /// A file is listed once for each of its columns that is used, here and in `weights`.
  std::vector<std::string> inputs;
  /// None, or one for each of `inputs`.
  std::vector<std::string> columns;
  std::vector<scalar_type> raw_types;
  files::text_rules text;
  axis_flags axis;

  /// Whether --blank-lines says what they are.
  bool has_blank_rule = false;

  std::string channels;
  bool joint = false;
  /// X, Y, width and height.
  std::vector<std::size_t> roi;
  std::string mask, mask_column, where, segments;
  std::optional<scalar_type> mask_type;
  std::optional<std::size_t> rows;
  bool sorted = false;

  std::vector<std::string> weights;
  /// None, or one for each of `weights`.
  std::vector<std::string> weight_columns;
  std::vector<scalar_type> weight_types;
  std::vector<statistic> statistics;
  histocl::accumulation accumulation = histocl::accumulation::automatic;
  std::vector<std::string> steps;

  bool cumulative = false, density = false, inclusive = false;
  std::string quantiles;

  bool json = false, lists_entries = false;
  std::vector<std::string> outputs;
  std::string offsets, items;
  histocl::order order = histocl::order::stable;

  double budget_seconds = 120;
  std::vector<std::string> only;
  std::string shapes;
  detail::entry_scope scope = detail::entry_scope::device;
  bool from_defaults = false;

  std::vector<std::string> devices;
  std::string policy, tuning;
  std::size_t chunk_bytes = 0;
  bool show_source = false;
  bool time = false;

  bool has_axes() const {
    return verb == command::hist || verb == command::group || verb == command::digitize;
  }

  /// For a command that takes one.
  std::string device() const { return devices.empty() ? "" : devices.front(); }
};

/// Nothing if the call asked for help or the version, which is then printed.
std::optional<options> parse_options(int argc, const char* const* argv);

}  // namespace histocl::cli
