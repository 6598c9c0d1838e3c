#pragma once

// What a tuning session found, and the entries that a device has.

#include <set>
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

/// A whole tuning file, on one line.
std::string file_switching_off(const std::string& device, const std::set<std::string>& keys);

std::string terminal(const tuning_summary& summary);
std::string json(const tuning_summary& summary);

/// For the list of devices: a line for each file, and with `lists_all` one for each entry.
std::string entry_lines(const detail::tuning_catalogue& tuning, bool lists_all);

}  // namespace histocl::cli::show
