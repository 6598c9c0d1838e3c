#include <tune/store.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include <histocl/tuning/file.hpp>
#include <tune/locked_file.hpp>

namespace histocl::tune {
namespace {

using json = nlohmann::ordered_json;

/// A file as JSON, which keeps what this release doesn't know, and as the library reads it.
struct document {
  json whole = {{"version", detail::tuning_version}, {"entries", json::array()}};
  std::vector<detail::tuning_entry> entries;

  explicit document(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) return;
    try {
      const std::string text = detail::read_tuning_text(path);
      if (text.empty()) return;
      entries = detail::parse_tuning(path.string(), text).entries;
      whole = json::parse(text, nullptr, false);
      if (!whole.is_object() || !whole["entries"].is_array()) {
        throw argument_error(
            detail::concat("tuning file ", path.string(), ": it has no list of \"entries\""));
      }
    } catch (const argument_error& fault) {
      throw argument_error(detail::concat(fault.what(), "; it is left as it is, so move it away ",
                                          "or name another with -o"));
    }
  }

  /// The one that plans would use.
  const detail::tuning_entry* find(detail::entry_scope scope, const std::string& name,
                                   const detail::entry_key& key) const {
    const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](const auto& entry) {
      return entry.scope == scope && entry.name == name && entry.key == key;
    });
    return found == entries.rend() ? nullptr : &*found;
  }
};

json new_entry(detail::entry_scope scope, const std::string& name, const detail::entry_key& key) {
  json entry;
  entry[std::string(to_string(scope))] = name;
  entry["operation"] = key.operation;
  entry["sample_bytes"] = key.sample_bytes;
  for (const auto& [what, band] : {std::pair("bins", key.bins), std::pair("items", key.items)}) {
    if (band.lowest != 0) entry[detail::concat("min_", what)] = band.lowest;
    if (band.highest != detail::band::unbounded) entry[detail::concat("max_", what)] = band.highest;
  }
  return entry;
}

json& object_at(json& parent, const char* name) {
  if (!parent[name].is_object()) parent[name] = json::object();
  return parent[name];
}

void write_policy(json& policy, const settings& values) {
  for (const detail::parameter& known : detail::parameters) {
    const std::string key(known.key);
    if (!known.stage().empty()) policy.erase(key);
    const auto value = values.find(key);
    if (value == values.end()) continue;
    policy[key] =
        known.choices.empty() ? json(known.parse(value->second).value()) : json(value->second);
  }
}

}  // namespace

store::store(const std::filesystem::path& path, detail::device_identity identity,
             detail::entry_scope scope)
    : path_(path), identity_(std::move(identity)), scope_(scope) {
  if (identity_.name_in(scope_).empty()) {
    throw argument_error(detail::concat("the ", scope_, " of ", identity_.device,
                                        " has no name that entries could match"));
  }
  const locked_file writable(path_);
  const document readable(path_);
}

std::optional<search_state> store::load(const workload& work) const {
  const document file(path_);
  const detail::tuning_entry* const entry = file.find(scope_, identity_.name_in(scope_), work.key);
  if (entry == nullptr) return std::nullopt;
  search_state state{.leader = entry->policy.values()};
  if (entry->driver != identity_.driver) return state;
  try {
    const json& progress = file.whole["entries"][entry->position].at("search");
    search_state resumed{state.leader, progress.at("passes").get<unsigned>(),
                         progress.value("tried", state.tried)};
    if (progress.contains("over_floor")) resumed.over_floor = progress["over_floor"].get<double>();
    resumed.losses = progress.value("losses", 0U);
    return resumed;
  } catch (const json::exception&) {
    // An entry that was written by hand has no progress.
    return state;
  }
}

void store::save(const workload& work, const search_state& state) const {
  const locked_file target(path_);
  document file(path_);
  json& entries = file.whole["entries"];
  json entry = new_entry(scope_, identity_.name_in(scope_), work.key);
  if (const auto* const old = file.find(scope_, identity_.name_in(scope_), work.key)) {
    entry = entries[old->position];
    entries.erase(old->position);
  }

  write_policy(object_at(entry, "policy"), state.leader);
  entry["driver"] = identity_.driver;
  if (scope_ != detail::entry_scope::device) entry["measured_on"] = identity_.device;
  json& progress = object_at(entry, "search");
  progress["passes"] = state.passes;
  progress["tried"] = state.tried;
  if (state.tried.empty()) progress.erase("tried");
  progress["losses"] = state.losses;
  progress["over_floor"] = std::round(100 * state.over_floor.value_or(0)) / 100;
  if (!state.over_floor) progress.erase("over_floor");
  entry["speedup"] = std::round(100 * state.speedup.value_or(0)) / 100;
  if (!state.speedup) entry.erase("speedup");

  // The last entry goes first, so that none with an overlapping band hides it.
  entries.push_back(std::move(entry));
  target.replace(file.whole.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace histocl::tune
