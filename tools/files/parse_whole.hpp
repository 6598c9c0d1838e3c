#pragma once

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace histocl::files {

/// Nothing unless all of `text` is one number, which a T can hold.
template <class T>
std::optional<T> parse_whole(std::string_view text) {
  T value{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// libc++, which macOS has, reads only integers that way.
#ifdef _LIBCPP_VERSION
template <>
inline std::optional<double> parse_whole(std::string_view text) {
  if (text.empty() || text.starts_with('+') || text.find_first_of("xX \t\n\v\f\r") != text.npos)
    return std::nullopt;
  const std::string ended(text);
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(ended.c_str(), &end);
  const bool is_lost = errno == ERANGE && (value == 0 || std::isinf(value));
  if (is_lost || end != ended.c_str() + ended.size()) return std::nullopt;
  return value;
}
#endif

}  // namespace histocl::files
