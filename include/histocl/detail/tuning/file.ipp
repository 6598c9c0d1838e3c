#pragma once

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include <histocl/detail/json.hpp>

namespace histocl {

HISTOCL_INLINE std::filesystem::path user_tuning_file() {
  for (const auto& [variable, rest] : {std::pair("XDG_CONFIG_HOME", "histocl/tuning.json"),
                                       std::pair("HOME", ".config/histocl/tuning.json"),
                                       std::pair("APPDATA", "histocl/tuning.json")}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && std::filesystem::path(folder).is_absolute())
      return std::filesystem::path(folder) / rest;
  }
  return {};
}

namespace detail {

inline std::string text_field(const json_tree& object, std::string_view name) {
  const auto found = object.find(std::string(name));
  return found == object.not_found() ? std::string() : found->second.data();
}

inline std::uint64_t whole_field(const json_tree& object, const char* name,
                                 std::optional<std::uint64_t> fallback = {}) {
  if (fallback && object.count(name) == 0) return *fallback;
  const std::string text = text_field(object, name);
  std::uint64_t value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) {
    throw argument_error(concat("\"", name, "\" must be a whole number"));
  }
  return value;
}

/// An object or an array, which the tree can't tell apart.
inline const json_tree& compound_field(const json_tree& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.not_found() || !found->second.data().empty()) {
    throw argument_error(concat("it has no list of \"", name, "\""));
  }
  // The tuner edits the file with another parser, which might take the other one.
  if (object.count(name) > 1) throw argument_error(concat("it has \"", name, "\" more than once"));
  return found->second;
}

/// A key of another release is left out. A bad value spoils the entry, as the other keys were
/// chosen to go with it.
inline void read_entry_policy(const json_tree& values, tuning_entry& entry) {
  for (const auto& [key, value] : values) {
    const parameter* const known = find_parameter(key);
    if (known != nullptr && !known->stage().empty()) {
      entry.policy.set(key, value.data());
    } else {
      entry.notes.push_back(concat(key, " is ignored: this release's entries have no such key"));
    }
  }
}

inline void read_switches(const json_tree& keys, tuning_entry& entry) {
  for (const auto& element : keys) {
    const std::string& key = element.second.data();
    if (std::ranges::count(fast_paths, key) > 0) {
      entry.switched_off.push_back(key);
    } else {
      entry.notes.push_back(concat(key, " is ignored: this release has no such fast path"));
    }
  }
}

inline tuning_entry read_entry(const json_tree& object, std::size_t position) {
  tuning_entry entry{.position = position, .driver = text_field(object, "driver")};
  int names = 0;
  for (const entry_scope scope : entry_scopes) {
    std::string name = text_field(object, to_string(scope));
    if (name.empty()) continue;
    ++names;
    entry.scope = scope;
    entry.name = std::move(name);
  }
  if (names != 1) throw argument_error(R"(it needs one of "device", "architecture" and "vendor")");
  if (object.count("switched_off") > 0 && object.count("operation") == 0) {
    read_switches(compound_field(object, "switched_off"), entry);
    return entry;
  }
  entry.key = {
      text_field(object, "operation"),
      whole_field(object, "sample_bytes"),
      {whole_field(object, "min_bins", 0), whole_field(object, "max_bins", band::unbounded)},
      {whole_field(object, "min_items", 0), whole_field(object, "max_items", band::unbounded)}};
  if (entry.key.operation.empty()) throw argument_error(R"(it has no "operation")");
  read_entry_policy(compound_field(object, "policy"), entry);
  return entry;
}

HISTOCL_INLINE tuning_file parse_tuning(std::string name, std::string_view text) {
  tuning_file file{std::move(name)};
  try {
    const json_tree root = parse_json(text);
    const std::uint64_t version = whole_field(root, "version");
    if (version != tuning_version) {
      throw argument_error(
          concat("it has version ", version, ", but this release reads version ", tuning_version));
    }
    std::size_t position = 0;
    for (const auto& element : compound_field(root, "entries")) {
      try {
        file.entries.push_back(read_entry(element.second, position));
      } catch (const argument_error& fault) {
        file.notes.push_back(
            concat(file.name, ": entry ", position + 1, " is skipped: ", fault.what()));
      }
      ++position;
    }
  } catch (const argument_error& fault) {
    throw argument_error(concat("tuning file ", file.name, ": ", fault.what()));
  }
  return file;
}

HISTOCL_INLINE std::string read_tuning_text(const std::filesystem::path& path) {
  const auto refusal = [&](const std::string& reason) {
    return argument_error(concat("tuning file ", path.string(), ": ", reason));
  };
  std::error_code fault;
  // Opening a pipe could block for ever.
  if (!std::filesystem::is_regular_file(path, fault)) {
    throw refusal(fault ? fault.message() : "it is not a plain file");
  }
  if (const auto size = std::filesystem::file_size(path, fault); !fault && size > most_tuning_bytes)
    throw refusal(concat("it has ", size, " bytes, but the limit is ", most_tuning_bytes));
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) throw refusal(std::generic_category().message(errno));
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

}  // namespace detail
}  // namespace histocl
