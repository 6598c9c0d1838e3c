#pragma once

// What a tuning session found, and the entries that a device has.

#include <string>
#include <vector>

#include <histocl/detail/tuning/catalogue.hpp>
#include <tune/session.hpp>

namespace histocl::cli::show {

struct tuning_summary {
  detail::device_identity device;
  std::string file;
  double seconds;
  bool was_interrupted;
  const std::vector<tune::tuning_job>& jobs;
};

std::string terminal(const tuning_summary& summary);
std::string json(const tuning_summary& summary);

/// For the list of devices.
std::string entry_lines(const detail::tuning_catalogue& tuning);

}  // namespace histocl::cli::show
