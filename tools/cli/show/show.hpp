#pragma once

// Results as text, for people and for programs.

#include <array>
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

/// Two columns of numbers, for each segment's channels in turn.
struct value_table {
  /// JSON leaves out a column that has none.
  std::array<std::string, 2> names;
  std::vector<std::array<std::vector<number>, 2>> parts = {};
};

std::string terminal(const report& result);
std::string terminal(const report& parts, const value_table& table);
/// The first few of a grouping's items in each bin that has any.
std::string terminal(const report& sizes, const std::vector<std::uint64_t>& items);
std::string terminal(const std::vector<device>& devices, bool lists_entries);

std::string svg(const report& result);
std::string csv(const report& result);

std::string json(const report& result);
std::string json(const report& parts, const value_table& table);
std::string json(const std::vector<std::uint64_t>& offsets,
                 const std::vector<std::uint64_t>& items);
std::string json(const std::vector<device>& devices);

/// One line of valid UTF-8, with a space for each control character.
std::string printable(const std::string& text);

}  // namespace histocl::cli::show
