#include <tune/space.hpp>

#include <algorithm>

namespace histocl::tune {

settings move::applied_to(settings values) const {
  if (key->is_strategy()) {
    std::erase_if(values, [&](const auto& other) {
      return detail::find_parameter(other.first)->stage() == key->stage();
    });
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
    const std::uint32_t current = key.parse(used->second).value();
    std::vector<std::uint32_t> values = key.values_to_try(limits);
    std::erase(values, current);
    const auto above = std::ranges::upper_bound(values, current);
    for (auto value = values.begin(); value != values.end(); ++value) {
      const bool is_neighbour = value == above || value + 1 == above;
      if (is_wide || is_neighbour || !key.choices.empty())
        moves.push_back({&key, key.format(*value)});
    }
  }
  std::stable_partition(moves.begin(), moves.end(),
                        [](const move& each) { return each.key->is_strategy(); });
  return moves;
}

}  // namespace histocl::tune
