#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <cli/options.hpp>
#include <histocl/axis/axis.hpp>

namespace histocl::cli {

/// An axis in full, or the little that was said of one whose range the samples decide.
struct axis_request {
  std::optional<axis> whole = {};
  std::optional<std::size_t> bins = {};
  axis_options rules = {};
};

/// One for each dimension or, if an option is given that often, for each of every channel's.
std::vector<axis_request> requests_from(const axis_flags& flags, std::size_t channels,
                                        std::size_t dimensions);

/// The files that the flags may name.
std::vector<std::string> edge_files(const axis_flags& flags);

/// The SPECs that hold OpenCL C.
std::vector<std::string> custom_specs(const axis_flags& flags);

/// Refuses OpenCL C such as `x > 0,5`, which C would take for `5`.
void refuse_bare_comma(std::string_view flag, const std::string& code);

}  // namespace histocl::cli
