#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// What a header x.hpp only declares is defined in detail/x.ipp. The header includes that, unless
// the program links histocl::compiled, which has it.
#ifdef HISTOCL_COMPILED
#define HISTOCL_INLINE
#else
#define HISTOCL_INLINE inline
#endif

namespace histocl::detail {

/// Internals that never change, and that copies share. Callers' compilers need not see their type.
/// It has no move, so it is never empty.
template <class State>
class shared_state {
 public:
  explicit shared_state(State state) : state_(std::make_shared<State>(std::move(state))) {}
  shared_state(const shared_state&) = default;
  shared_state& operator=(const shared_state&) = default;

  const State& operator*() const { return *state_; }
  const State* operator->() const { return state_.get(); }

 private:
  std::shared_ptr<const State> state_;
};

template <class State>
inline constexpr bool is_shared_state = false;

template <class State>
inline constexpr bool is_shared_state<shared_state<State>> = true;

/// The library's way into its own public classes, which keep their internals in `state_`.
struct access {
  template <class Public>
  static const auto& state(const Public& object) {
    if constexpr (is_shared_state<decltype(object.state_)>) {
      return *object.state_;
    } else {
      return object.state_;
    }
  }

  template <class Public, class State>
  static Public make(State state) {
    return Public(std::move(state));
  }
};

template <class Public>
const auto& state_of(const Public& object) {
  return access::state(object);
}

/// A file that the build has written into a header.
struct embedded_file {
  std::string_view name, text;
};

template <class Part>
auto as_text(const Part& part) {
  if constexpr (std::is_arithmetic_v<Part>) {
    std::array<char, 32> digits{};
    return std::string(digits.data(), std::to_chars(digits.data(), digits.data() + 32, part).ptr);
  } else if constexpr (requires { to_string(part); }) {
    return to_string(part);
  } else {
    return std::string_view(part);
  }
}

inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view each : parts) text += each;
  return text;
}

/// Joins text and numbers, the same way under every locale.
template <class... Parts>
std::string concat(const Parts&... parts) {
  return joined({as_text(parts)...});
}

constexpr std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix((std::min)(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

constexpr bool is_identifier_character(char c) {
  return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

constexpr bool is_identifier(std::string_view name) {
  return !name.empty() && (name[0] < '0' || name[0] > '9') &&
         std::all_of(name.begin(), name.end(), is_identifier_character);
}

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t multiple) {
  return divide_up(value, multiple) * multiple;
}

/// These stop at the largest value, for a later check to refuse.
constexpr std::uint64_t saturated_sum(std::uint64_t a, std::uint64_t b) {
  return a + (std::min)(b, ~a);
}

constexpr std::uint64_t saturated_product(std::uint64_t a, std::uint64_t b) {
  return a != 0 && b > ~std::uint64_t{0} / a ? ~std::uint64_t{0} : a * b;
}

}  // namespace histocl::detail
