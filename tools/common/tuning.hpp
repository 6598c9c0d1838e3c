#pragma once

// What --tuning, HISTOCL_TUNING and HISTOCL_SHAPES mean.

#include <cstdlib>
#include <string>
#include <utility>

#include <histocl/runtime.hpp>

namespace histocl::tools {

/// `choice`, or else HISTOCL_TUNING, is a file to use in place of the user's, "built-in" for no
/// file, or "none" for the computed defaults alone.
inline runtime_options tuning_options(std::string choice = {}) {
  const char* const from_environment = std::getenv("HISTOCL_TUNING");
  if (choice.empty() && from_environment != nullptr) choice = from_environment;
  runtime_options options{.use_user_tuning = choice.empty(),
                          .use_built_in_tuning = choice != "none"};
  if (choice != "none" && choice != "built-in") options.tuning_file = std::move(choice);
  if (const char* const shapes = std::getenv("HISTOCL_SHAPES")) options.shapes_file = shapes;
  return options;
}

}  // namespace histocl::tools
