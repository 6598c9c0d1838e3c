#pragma once

#include <filesystem>
#include <optional>

#include <tune/search.hpp>

namespace histocl::tune {

/// One device's entries in a tuning file. Everything else in the file is left as it is.
class store {
 public:
  /// Refuses a file that is damaged, newer or can't be written. A missing or empty one is fine.
  store(const std::filesystem::path& path, detail::device_identity identity,
        detail::entry_scope scope);

  /// Under another driver, the search starts again from the stored policy.
  std::optional<search_state> load(const workload& work) const;

  /// Merges with the file as it is now, and replaces it in one step.
  void save(const workload& work, const search_state& state) const;

 private:
  std::filesystem::path path_;
  detail::device_identity identity_;
  detail::entry_scope scope_;
};

}  // namespace histocl::tune
