#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <histocl/tuning/file.hpp>
#include <histocl/tuning/origin.hpp>

namespace histocl::detail {

/// The files of tuning/. The build writes the definition.
std::span<const embedded_file> embedded_tuning();

/// Those, parsed once in a process.
inline const std::vector<tuning_file>& built_in_tuning() {
  static const std::vector<tuning_file> parsed = [] {
    std::vector<tuning_file> files;
    for (const auto& [name, text] : embedded_tuning()) {
      try {
        files.push_back(parse_tuning(std::string(name), text));
      } catch (const argument_error& fault) {
        files.push_back({.name = std::string(name), .notes = {fault.what()}});
      }
    }
    return files;
  }();
  return parsed;
}

struct sourced_entry : tuning_entry {
  policy_source source;
  std::string file;

  std::string place() const { return concat(file, ": entry ", position + 1); }
};

/// The entries for one device, in the order in which plans try them.
class tuning_catalogue {
 public:
  /// An empty path is no file. Only a fault in the whole of `named` is an error.
  tuning_catalogue(device_identity identity, const std::filesystem::path& named,
                   const std::filesystem::path& users, std::span<const tuning_file> built_in)
      : identity_(std::move(identity)) {
    if (!named.empty()) add_file(named, policy_source::named_file);
    std::error_code unknown;
    if (std::filesystem::exists(users, unknown) || unknown) {
      try {
        add_file(users, policy_source::user_file);
      } catch (const argument_error& fault) {
        notes_.push_back(concat(fault.what(), "; it is ignored"));
      }
    }
    for (const tuning_file& file : built_in) add_notes(file);
    for (const auto& [scope, source] :
         {std::pair(entry_scope::device, policy_source::built_in_device),
          std::pair(entry_scope::architecture, policy_source::built_in_architecture),
          std::pair(entry_scope::vendor, policy_source::built_in_vendor)}) {
      for (const tuning_file& file : built_in) add_entries(file, scope, source);
    }
  }

  const device_identity& identity() const { return identity_; }
  const std::vector<sourced_entry>& entries() const { return entries_; }
  const std::vector<std::string>& notes() const { return notes_; }

  std::vector<std::string> switched_off() const {
    std::vector<std::string> keys;
    for (const sourced_entry& entry : entries_)
      keys.insert(keys.end(), entry.switched_off.begin(), entry.switched_off.end());
    return keys;
  }

 private:
  void add_file(const std::filesystem::path& path, policy_source source) {
    const tuning_file file = parse_tuning(path.string(), read_tuning_text(path));
    add_notes(file);
    for (const entry_scope scope : entry_scopes) add_entries(file, scope, source);
  }

  void add_notes(const tuning_file& file) {
    notes_.insert(notes_.end(), file.notes.begin(), file.notes.end());
  }

  /// From the last, since the tuner appends.
  void add_entries(const tuning_file& file, entry_scope scope, policy_source source) {
    for (std::size_t k = file.entries.size(); k-- > 0;) {
      const tuning_entry& entry = file.entries[k];
      if (entry.scope == scope && entry.name == identity_.name_in(scope))
        entries_.push_back({entry, source, file.name});
    }
  }

  device_identity identity_;
  std::vector<sourced_entry> entries_;
  std::vector<std::string> notes_;
};

}  // namespace histocl::detail

#ifndef HISTOCL_COMPILED
#include <histocl/detail/tuning/embedded_tuning.ipp>
#endif
