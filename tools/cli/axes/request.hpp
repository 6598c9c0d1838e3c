#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <cli/options.hpp>
#include <histocl/axis/axis.hpp>

namespace histocl::cli {

inline constexpr std::size_t default_bins = 64;

/// An axis in full, or what was said of one that is made later.
struct axis_request {
  std::optional<axis> whole = {};
  std::optional<std::size_t> bins = {};
  axis_options rules = {};
  /// The bounds of a logarithmic axis, whose edges take memory. With none, the samples decide them.
  std::optional<std::pair<double, double>> log_bounds = {};
  /// Of a `whole` regular axis whose bins were not given.
  std::optional<std::pair<number, number>> range = {};
  /// `--bins auto`
  bool wants_whole_widths = false;
};

/// One for each dimension or, if an option is given that often, for each of every channel's.
std::vector<axis_request> requests_from(const axis_flags& flags, std::size_t channels,
                                        std::size_t dimensions);

/// The files that the flags may name.
std::vector<std::string> edge_files(const axis_flags& flags);

/// The options that hold OpenCL C, as they were typed; empty if there are none.
std::string user_code(const options& given);

/// Refuses OpenCL C such as `x > 0,5`, which C would take for `5`.
void refuse_bare_comma(std::string_view flag, const std::string& code);

}  // namespace histocl::cli
