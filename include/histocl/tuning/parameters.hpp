#pragma once

// Every policy key, declared once. docs/policy.md describes them.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <histocl/detail/support.hpp>

namespace histocl::detail {

/// A key whose value is one of `choices` or, if there are none, a number.
struct parameter {
  std::string_view key;
  std::span<const std::string_view> choices = {};
  std::uint32_t lowest = 0, highest = 0;
  bool is_power_of_two = false;

  /// The number, or the position among the choices.
  std::optional<std::uint32_t> parse(std::string_view text) const {
    if (!choices.empty()) {
      const auto found = std::ranges::find(choices, text);
      if (found == choices.end()) return std::nullopt;
      return static_cast<std::uint32_t>(found - choices.begin());
    }
    std::uint32_t value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_valid = fault == std::errc() && end == text.data() + text.size() &&
                          value >= lowest && value <= highest &&
                          (!is_power_of_two || std::has_single_bit(value));
    return is_valid ? std::optional(value) : std::nullopt;
  }

  std::string format(std::uint32_t value) const {
    return choices.empty() ? concat(value) : std::string(choices[value]);
  }

  std::string valid_values() const {
    if (choices.empty()) {
      return concat(is_power_of_two ? "a power of two" : "a number", " from ", lowest, " to ",
                    highest);
    }
    std::string text = "one of";
    for (const std::string_view& choice : choices) {
      text += concat(&choice == choices.data() ? " " : ", ", choice);
    }
    return text;
  }
};

enum class count_strategy : std::uint8_t { work_group, direct, per_core };
inline constexpr std::array<std::string_view, 3> count_strategies = {"work_group", "direct",
                                                                     "per_core"};

enum class counter_place : std::uint8_t { local, global, blended };
inline constexpr std::array<std::string_view, 3> counter_places = {"local", "global", "blended"};

enum class load_pattern : std::uint8_t { striped, blocked };
inline constexpr std::array<std::string_view, 2> load_patterns = {"striped", "blocked"};

enum class cache_hint : std::uint8_t { none, read_only, streaming };
inline constexpr std::array<std::string_view, 3> cache_hints = {"none", "read_only", "streaming"};

enum class sharing : std::uint8_t { even, stealing };
inline constexpr std::array<std::string_view, 2> sharings = {"even", "stealing"};

/// The two shapes of count_if, scan, fill and reduce.
enum class shape_strategy : std::uint8_t { work_group, per_core };
inline constexpr std::array<std::string_view, 2> shape_strategies = {"work_group", "per_core"};

inline constexpr std::array<std::string_view, 2> off_and_on = {"off", "on"};

constexpr parameter number_from(std::string_view key, std::uint32_t lowest, std::uint32_t highest) {
  return {key, {}, lowest, highest, false};
}

constexpr parameter power_of_two_to(std::string_view key, std::uint32_t highest) {
  return {key, {}, 1, highest, true};
}

inline constexpr std::array parameters = {
    parameter{"fp64", off_and_on},
    parameter{"atomics64", off_and_on},
    parameter{"inline_ptx", off_and_on},
    parameter{"zero_copy", off_and_on},

    parameter{"count.strategy", count_strategies},
    power_of_two_to("count.work_group_size", 1024),
    number_from("count.groups_per_compute_unit", 1, 256),
    number_from("count.items_per_work_item", 1, 64),
    power_of_two_to("count.load_bytes", 16),
    parameter{"count.load_pattern", load_patterns},
    parameter{"count.cache_hint", cache_hints},
    parameter{"count.merge_runs", off_and_on},
    parameter{"count.counters", counter_places},
    parameter{"count.shares", sharings},
    power_of_two_to("count.copies", 32),
    number_from("count.slice_bins", 1, 1 << 24),
    number_from("count.scratch_kib", 64, 1 << 24),
    power_of_two_to("count.cached_bins", 1 << 16),

    parameter{"count_if.strategy", shape_strategies},
    power_of_two_to("count_if.work_group_size", 1024),
    number_from("count_if.groups_per_compute_unit", 1, 256),
    number_from("count_if.items_per_work_item", 1, 64),
    power_of_two_to("count_if.load_bytes", 16),

    parameter{"scan.strategy", shape_strategies},
    power_of_two_to("scan.work_group_size", 1024),
    number_from("scan.groups_per_compute_unit", 1, 256),
    number_from("scan.items_per_work_item", 1, 64),

    parameter{"fill.strategy", shape_strategies},
    power_of_two_to("fill.work_group_size", 1024),
    number_from("fill.groups_per_compute_unit", 1, 256),
    number_from("fill.items_per_work_item", 1, 64),
    number_from("fill.digit_bits", 1, 15),
    parameter{"fill.wide_places", off_and_on},

    parameter{"reduce.strategy", shape_strategies},
    power_of_two_to("reduce.work_group_size", 1024),
    number_from("reduce.groups_per_compute_unit", 1, 256),
    number_from("reduce.items_per_work_item", 1, 64),
};

/// A key that a release once had. It stays accepted, so that stored policies keep working.
struct retired_parameter {
  std::string_view key, reason;
};

inline constexpr std::array<retired_parameter, 0> retired_parameters = {};

inline const parameter* find_parameter(std::string_view key) {
  const auto* const found = std::ranges::find(parameters, key, &parameter::key);
  return found == parameters.end() ? nullptr : found;
}

}  // namespace histocl::detail
