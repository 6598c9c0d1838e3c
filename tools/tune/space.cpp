#include <tune/space.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace histocl::tune {
namespace {

constexpr std::string_view group_size_key = ".work_group_size",
                           groups_key = ".groups_per_compute_unit",
                           items_key = ".items_per_work_item";

}  // namespace

bool move::is_cheap(const detail::device_limits& limits) const {
  return !limits.is_cpu && key->key.ends_with(groups_key);
}

settings move::applied_to(settings values) const {
  if (key->is_strategy()) {
    std::erase_if(values, [&](const auto& other) {
      return detail::find_parameter(other.first)->stage() == key->stage();
    });
  }
  const auto old = values.find(key->key);
  const auto groups = values.find(detail::concat(key->stage(), groups_key));
  if (key->key.ends_with(group_size_key) && old != values.end() && groups != values.end()) {
    const std::uint64_t work_items = std::stoull(groups->second) * std::stoull(old->second);
    groups->second = std::to_string(std::clamp<std::uint64_t>(
        work_items / std::stoull(value), 1, detail::find_parameter(groups->first)->highest));
  }
  values[std::string(key->key)] = value;
  return values;
}

std::vector<move> moves_from(const settings& in_use, const detail::device_limits& limits,
                             bool is_wide) {
  std::vector<move> moves;
  for (const detail::parameter& key : detail::parameters) {
    const auto used = in_use.find(key.key);
    if (used == in_use.end() || std::ranges::count(limits.switched_off, key.key) > 0) continue;
    // A grouping spends next to none of its time in its scan.
    if (!is_wide && key.stage() == "scan" && in_use.contains("fill.strategy")) continue;
    const std::uint32_t current = key.parse(used->second).value();
    std::vector<std::uint32_t> values = key.values_to_try(limits);
    std::erase(values, current);
    const auto above = std::ranges::upper_bound(values, current);
    for (auto value = values.begin(); value != values.end(); ++value) {
      const bool is_neighbour = value == above || value + 1 == above;
      // A GPU's compiler can take many seconds over a CPU's loops.
      const bool is_likely = limits.is_cpu || key.format(*value) != "per_core";
      if (is_wide || (key.choices.empty() ? is_neighbour : is_likely))
        moves.push_back({&key, key.format(*value)});
    }
  }
  std::ranges::stable_sort(moves, std::greater(), [&](const move& each) {
    return std::pair(each.is_cheap(limits), each.key->is_strategy());
  });
  return moves;
}

bool shapes_launch(std::string_view key) {
  return key.ends_with(group_size_key) || key.ends_with(groups_key) || key.ends_with(items_key);
}

std::vector<settings> leaps_from(const settings& in_use, const detail::device_limits& limits,
                                 std::size_t items) {
  if (limits.is_cpu) return {};
  // No compute unit holds more work-items.
  constexpr std::uint32_t resident = 2048;
  std::vector<settings> leaps;
  for (const std::uint32_t wanted : {1024U, 256U}) {
    settings& leap = leaps.emplace_back();
    for (const detail::parameter& key : detail::parameters) {
      if (!shapes_launch(key.key) || !in_use.contains(key.key) || key.trials.empty()) continue;
      // Pieces hold a tile in local memory, and wait for each other, so all should run at once.
      const bool are_pieces = key.stage() == "pieces";
      const std::uint32_t size =
          std::min({wanted, are_pieces ? 512 : wanted, std::bit_floor(limits.max_work_group_size)});
      const std::uint32_t groups = are_pieces ? 1 : resident / size;
      const std::uint32_t middle = key.trials[key.trials.size() / 2], most = key.trials.back();
      const bool has_long_tiles =
          are_pieces && size <= 256 && items >= std::size_t{size} * most * limits.compute_units;
      leap[std::string(key.key)] =
          key.format(key.key.ends_with(group_size_key) ? std::max(size, key.lowest)
                     : key.key.ends_with(groups_key)   ? std::min(groups, middle)
                     : has_long_tiles                  ? most
                                                       : middle);
    }
  }
  return leaps;
}

}  // namespace histocl::tune
