#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include <histocl/detail/ieee.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/scalar_type.hpp>

namespace histocl {

namespace detail {

inline double widen(half value) {
  const int exponent = value.bits >> 10 & 31;
  const int fraction = value.bits & 1023;
  const double special = fraction == 0 ? std::numeric_limits<double>::infinity()
                                       : std::numeric_limits<double>::quiet_NaN();
  const double finite =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  return std::copysign(exponent == 31 ? special : finite, value.bits >> 15 != 0 ? -1.0 : 1.0);
}

template <scalar T>
constexpr auto widest(T value) {
  if constexpr (std::is_same_v<T, half>) {
    return widen(value);
  } else if constexpr (std::floating_point<T>) {
    return static_cast<double>(value);
  } else {
    return static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value);
  }
}

template <class A, class B>
constexpr std::partial_ordering compare_exactly(A a, B b) {
  if constexpr (std::is_same_v<A, B>) {
    return a <=> b;
  } else if constexpr (std::integral<A> && std::integral<B>) {
    return std::cmp_greater(a, b) <=> std::cmp_less(a, b);
  } else if constexpr (std::integral<B>) {
    const std::partial_ordering reversed = compare_exactly(b, a);
    if (reversed == std::partial_ordering::unordered) return reversed;
    return std::is_lt(reversed) <=> std::is_gt(reversed);
  } else {
    // Rounding keeps order, so only a tie needs a closer look.
    const auto rounded = static_cast<double>(a);
    if (rounded != b) return rounded <=> b;
    if (b == static_cast<double>((std::numeric_limits<A>::max)()))
      return std::partial_ordering::less;
    return a <=> static_cast<A>(b);
  }
}

}  // namespace detail

/// A bound or an edge: a 64-bit integer or a double. Numbers compare as real numbers do.
class number {
 public:
  number() = default;

  template <scalar T>
  constexpr number(T value) : value_(detail::widest(value)) {}

  /// Calls `visitor` with the value, as `std::int64_t`, `std::uint64_t` or `double`.
  template <class Visitor>
  decltype(auto) visit(Visitor&& visitor) const {
    return std::visit(std::forward<Visitor>(visitor), value_);
  }

  /// The nearest double.
  double to_double() const {
    return visit([](auto value) { return static_cast<double>(value); });
  }

  friend constexpr std::partial_ordering operator<=>(const number& a, const number& b) {
    return std::visit([](auto x, auto y) { return detail::compare_exactly(x, y); }, a.value_,
                      b.value_);
  }

  friend constexpr bool operator==(const number& a, const number& b) { return std::is_eq(a <=> b); }

  /// The shortest text that reads back as the same value.
  friend std::string to_string(const number& value) {
    return value.visit([](auto held) { return detail::concat(held); });
  }

 private:
  std::variant<std::int64_t, std::uint64_t, double> value_;
};

}  // namespace histocl
