#pragma once

// Results as text, for people and for programs.

#include <cstdint>
#include <string>
#include <vector>

#include <cli/show/report.hpp>
#include <histocl/detail/tuning/catalogue.hpp>
#include <histocl/detail/tuning/device_limits.hpp>

namespace histocl::cli::show {

struct device {
  detail::device_limits limits;
  std::string type, platform, driver;
  std::uint64_t memory_bytes;
  bool is_chosen;
  detail::tuning_catalogue tuning;
};

std::string terminal(const report& result);
/// The first few of a grouping's items in each bin that has any.
std::string terminal(const report& sizes, const std::vector<std::uint64_t>& items);
std::string terminal(const std::vector<device>& devices);

std::string svg(const report& result);
std::string csv(const report& result);

std::string json(const report& result);
std::string json(const std::vector<std::uint64_t>& offsets,
                 const std::vector<std::uint64_t>& items);
std::string json(const std::vector<device>& devices);

/// One line of valid UTF-8, with a space for each control character.
std::string printable(const std::string& text);

}  // namespace histocl::cli::show
