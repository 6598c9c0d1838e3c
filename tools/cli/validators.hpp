#pragma once

// Checks and conversions for the values of options.

#include <algorithm>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <files/read.hpp>
#include <histocl/detail/support.hpp>

namespace histocl::cli {

inline CLI::Validator ending_in(const std::vector<std::string>& extensions) {
  std::string listed;
  for (const std::string& extension : extensions) listed += (listed.empty() ? "" : "|") + extension;
  return {[=](const std::string& path) {
            const bool is_known = std::ranges::count(extensions, files::extension_of(path)) > 0;
            return is_known ? "" : "'" + path + "' must end in " + listed;
          },
          listed};
}

/// CLI11 would read 010 as eight. A `word` may stand in place of the number.
inline CLI::Validator decimal(const std::string& word = {}) {
  return {[word](std::string& text) -> std::string {
            if (!word.empty() && text == word) return "";
            if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) {
              return "'" + text + "' must be a whole number that is not negative";
            }
            text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
            return text.size() > 18 ? "'" + text + "' is too large" : "";
          },
          ""};
}

inline CLI::Validator above_zero() {
  return {[](const std::string& text) {
            double value = 0;
            const bool is_valid = CLI::detail::lexical_cast(text, value) && value > 0;
            return is_valid ? "" : "'" + text + "' must be a number above 0";
          },
          ""};
}

/// An unset shell variable must not turn a mask or a condition off.
inline CLI::Validator not_empty() {
  return {[](const std::string& text) { return text.empty() ? "it must not be empty" : ""; }, ""};
}

}  // namespace histocl::cli
