#pragma once

// Every policy key, declared once. docs/policy.md describes them. The tuner searches each key of a
// stage, in this order, unless it is `untuned()`.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/support.hpp>
#include <histocl/detail/tuning/device_limits.hpp>

namespace histocl::detail {

/// A key whose value is one of `choices` or, if there are none, a number.
struct parameter {
  std::string_view key;
  std::span<const std::string_view> choices = {};
  std::uint32_t lowest = 0, highest = 0;
  bool is_power_of_two = false;
  bool is_tuned = true;
  /// The numbers that the tuner tries, ascending. With none, it tries the powers of two.
  std::span<const std::uint32_t> trials = {};

  /// Empty for a capability, which holds for the whole plan.
  std::string_view stage() const {
    return key.find('.') == std::string_view::npos ? "" : key.substr(0, key.find('.'));
  }

  /// A strategy decides which other keys its stage has, and what they mean.
  bool is_strategy() const { return key.ends_with(".strategy"); }

  /// Numbers, or positions among the choices.
  std::vector<std::uint32_t> values_to_try(const device_limits& limits) const {
    if (!is_tuned || stage().empty()) return {};
    std::vector<std::uint32_t> values(trials.begin(), trials.end());
    for (std::uint32_t k = 0; k < choices.size(); ++k) values.push_back(k);
    if (values.empty()) {
      for (std::uint64_t value = std::bit_ceil(lowest); value <= highest; value *= 2)
        values.push_back(static_cast<std::uint32_t>(value));
    }
    if (key.ends_with(".work_group_size"))
      std::erase_if(values, [&](std::uint32_t size) { return size > limits.max_work_group_size; });
    return values;
  }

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

/// The two shapes of count_if, scan, fill, reduce and sort.
enum class shape_strategy : std::uint8_t { work_group, per_core };
inline constexpr std::array<std::string_view, 2> shape_strategies = {"work_group", "per_core"};

enum class fill_path : std::uint8_t { fitting, direct, buckets, digits };
inline constexpr std::array<std::string_view, 4> fill_paths = {"fitting", "direct", "buckets",
                                                               "digits"};

inline constexpr std::array<std::string_view, 2> off_and_on = {"off", "on"};

constexpr parameter number_from(std::string_view key, std::uint32_t lowest, std::uint32_t highest) {
  return {key, {}, lowest, highest, false};
}

constexpr parameter power_of_two_to(std::string_view key, std::uint32_t highest) {
  return {key, {}, 1, highest, true};
}

constexpr parameter trying(std::span<const std::uint32_t> trials, parameter declared) {
  declared.trials = trials;
  return declared;
}

/// For a key that is not about speed, or whose best value would not hold over a band of bins.
constexpr parameter untuned(parameter declared) {
  declared.is_tuned = false;
  return declared;
}

inline constexpr auto trial_group_sizes = std::to_array<std::uint32_t>({64, 128, 256, 512, 1024});
inline constexpr auto trial_groups = std::to_array<std::uint32_t>({1, 2, 4, 8, 16, 32, 64, 128});
inline constexpr auto trial_items = std::to_array<std::uint32_t>({4, 8, 16, 32, 64});
inline constexpr auto trial_odd_items = std::to_array<std::uint32_t>({3, 7, 11, 15, 23, 31});
inline constexpr auto trial_fill_items = std::to_array<std::uint32_t>({8, 12, 16, 20, 24, 28, 32});
inline constexpr auto trial_load_bytes = std::to_array<std::uint32_t>({8, 16});
inline constexpr auto trial_cached_bins =
    std::to_array<std::uint32_t>({256, 1024, 2048, 4096, 8192});
inline constexpr auto trial_piece_items = std::to_array<std::uint32_t>({3, 6, 9, 18});
inline constexpr auto trial_piece_groups = std::to_array<std::uint32_t>({1, 2, 4, 8});
inline constexpr auto trial_window_bins = std::to_array<std::uint32_t>({1024, 2048, 4096});
inline constexpr auto trial_recounted_items =
    std::to_array<std::uint32_t>({1 << 12, 1 << 13, 1 << 14, 1 << 15, 1 << 16});
inline constexpr auto trial_most_items =
    std::to_array<std::uint32_t>({1 << 17, 1 << 19, 1 << 21, 1 << 22, 1 << 23});
inline constexpr auto trial_digit_bits = std::to_array<std::uint32_t>({4, 6, 7, 8, 10, 12, 14});

inline constexpr std::array parameters = {
    parameter{"fp64", off_and_on},
    parameter{"atomics64", off_and_on},
    parameter{"inline_ptx", off_and_on},
    parameter{"sub_groups", off_and_on},
    parameter{"zero_copy", off_and_on},
    parameter{"accept_loop_limit", off_and_on},

    parameter{"count.strategy", count_strategies},
    trying(trial_group_sizes, power_of_two_to("count.work_group_size", 1024)),
    trying(trial_groups, number_from("count.groups_per_compute_unit", 1, 256)),
    trying(trial_items, number_from("count.items_per_work_item", 1, 64)),
    trying(trial_load_bytes, power_of_two_to("count.load_bytes", 16)),
    parameter{"count.load_pattern", load_patterns},
    parameter{"count.cache_hint", cache_hints},
    parameter{"count.merge_runs", off_and_on},
    parameter{"count.counters", counter_places},
    parameter{"count.shares", sharings},
    parameter{"count.windows", off_and_on},
    parameter{"count.one_launch", off_and_on},
    parameter{"count.low_bytes", off_and_on},
    parameter{"count.partition", off_and_on},
    parameter{"count.counter_bits", {}, 4, 32, true},
    power_of_two_to("count.copies", 32),
    untuned(number_from("count.slice_bins", 1, 1 << 24)),
    untuned(number_from("count.scratch_kib", 64, 1 << 24)),
    trying(trial_cached_bins, power_of_two_to("count.cached_bins", 1 << 16)),

    parameter{"count_if.strategy", shape_strategies},
    parameter{"count_if.one_launch", off_and_on},
    trying(trial_group_sizes, power_of_two_to("count_if.work_group_size", 1024)),
    trying(trial_groups, number_from("count_if.groups_per_compute_unit", 1, 256)),
    trying(trial_items, number_from("count_if.items_per_work_item", 1, 64)),
    trying(trial_load_bytes, power_of_two_to("count_if.load_bytes", 16)),

    parameter{"scan.strategy", shape_strategies},
    parameter{"scan.one_pass", off_and_on},
    untuned(parameter{"scan.reverses_tiles", off_and_on}),
    trying(trial_group_sizes, power_of_two_to("scan.work_group_size", 1024)),
    trying(trial_groups, number_from("scan.groups_per_compute_unit", 1, 256)),
    trying(trial_odd_items, number_from("scan.items_per_work_item", 1, 64)),

    parameter{"fill.strategy", shape_strategies},
    untuned(parameter{"fill.path", fill_paths}),
    untuned(number_from("fill.fewest_items", 0, 1 << 30)),
    trying(trial_group_sizes, power_of_two_to("fill.work_group_size", 1024)),
    trying(trial_groups, number_from("fill.groups_per_compute_unit", 1, 256)),
    trying(trial_fill_items, number_from("fill.items_per_work_item", 1, 64)),
    trying(trial_digit_bits, number_from("fill.digit_bits", 1, 15)),
    parameter{"fill.gather_lines", off_and_on},
    untuned(number_from("fill.table_kib", 1, 1 << 20)),
    untuned(parameter{"fill.wide_places", off_and_on}),

    trying(trial_group_sizes, {"pieces.work_group_size", {}, 16, 1024, true}),
    trying(trial_piece_items, number_from("pieces.items_per_work_item", 1, 32)),
    trying(trial_piece_groups, number_from("pieces.groups_per_compute_unit", 1, 256)),
    parameter{"pieces.meet", off_and_on},
    trying(trial_window_bins, {"pieces.window_bins", {}, 2, 4096, true}),
    trying(trial_recounted_items, number_from("pieces.recounted_items", 0, 1 << 20)),
    trying(trial_most_items, number_from("pieces.most_items", 0, 1 << 30)),

    parameter{"reduce.strategy", shape_strategies},
    power_of_two_to("reduce.work_group_size", 1024),
    number_from("reduce.groups_per_compute_unit", 1, 256),
    number_from("reduce.items_per_work_item", 1, 64),

    parameter{"sort.strategy", shape_strategies},
    power_of_two_to("sort.work_group_size", 1024),
    number_from("sort.items_per_work_item", 1, 16),

    number_from("quantile.digit_bits", 1, 16),

    power_of_two_to("sparse.buckets", 4096),
};

/// The keys whose `on` relies on more than plain OpenCL C 1.2, the narrowest first. A tuning file
/// can switch them off.
inline constexpr auto fast_paths = std::to_array<std::string_view>(
    {"pieces.meet", "scan.one_pass", "count.one_launch", "count_if.one_launch", "zero_copy",
     "sub_groups", "inline_ptx", "atomics64", "fp64"});

/// A key that a release once had. It stays accepted, so that stored policies keep working.
struct retired_parameter {
  std::string_view key, reason;
};

inline constexpr std::array<retired_parameter, 0> retired_parameters = {};

inline const parameter* find_parameter(std::string_view key) {
  const std::span<const parameter> all = parameters;
  const auto found = std::ranges::find(all, key, &parameter::key);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace histocl::detail
