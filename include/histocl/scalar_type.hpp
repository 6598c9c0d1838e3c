#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace histocl {

/// The type of a sample or an output element, as a run-time value.
enum class scalar_type : std::uint8_t {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float16,
  float32,
  float64
};

inline constexpr std::array scalar_types = {
    scalar_type::int8,    scalar_type::uint8,   scalar_type::int16,  scalar_type::uint16,
    scalar_type::int32,   scalar_type::uint32,  scalar_type::int64,  scalar_type::uint64,
    scalar_type::float16, scalar_type::float32, scalar_type::float64};

/// The bits of an IEEE 754 binary16 value; `cl_half` can't be told from `cl_ushort`.
struct half {
  std::uint16_t bits;
};

/// A C++ type that has a `scalar_type`. `bool` counts as `uint8`.
template <class T>
concept scalar = (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_same_v<T, float> ||
                 std::is_same_v<T, double> || std::is_same_v<T, half>;

namespace detail {

struct scalar_traits {
  std::string_view name, opencl_name;
  std::size_t bytes;
};

inline constexpr std::array<scalar_traits, scalar_types.size()> all_traits = {
    {{"int8", "char", 1},
     {"uint8", "uchar", 1},
     {"int16", "short", 2},
     {"uint16", "ushort", 2},
     {"int32", "int", 4},
     {"uint32", "uint", 4},
     {"int64", "long", 8},
     {"uint64", "ulong", 8},
     {"float16", "half", 2},
     {"float32", "float", 4},
     {"float64", "double", 8}}};

constexpr const scalar_traits& traits_of(scalar_type type) {
  return all_traits.at(static_cast<std::size_t>(type));
}

template <scalar T>
constexpr scalar_type scalar_type_for() {
  constexpr std::size_t width = std::bit_width(sizeof(T)) - 1;
  if constexpr (std::is_integral_v<T>) {
    // OpenCL's char is signed whatever the host's is.
    return scalar_types[2 * width + (std::is_signed_v<T> || std::is_same_v<T, char> ? 0 : 1)];
  } else {
    return scalar_types[static_cast<std::size_t>(scalar_type::float16) + width - 1];
  }
}

}  // namespace detail

template <scalar T>
inline constexpr scalar_type scalar_type_of = detail::scalar_type_for<T>();

/// NumPy's name for the type, such as "float32".
constexpr std::string_view to_string(scalar_type type) { return detail::traits_of(type).name; }

constexpr std::size_t size_of(scalar_type type) { return detail::traits_of(type).bytes; }

constexpr bool is_integer(scalar_type type) { return type < scalar_type::float16; }

constexpr bool is_signed(scalar_type type) {
  return !is_integer(type) || static_cast<int>(type) % 2 == 0;
}

/// Calls `visitor` with a zero of the C++ type that `type` names.
template <class Visitor>
decltype(auto) visit_type(scalar_type type, Visitor&& visitor) {
  switch (type) {
    case scalar_type::int8:
      return visitor(std::int8_t{});
    case scalar_type::uint8:
      return visitor(std::uint8_t{});
    case scalar_type::int16:
      return visitor(std::int16_t{});
    case scalar_type::uint16:
      return visitor(std::uint16_t{});
    case scalar_type::int32:
      return visitor(std::int32_t{});
    case scalar_type::uint32:
      return visitor(std::uint32_t{});
    case scalar_type::int64:
      return visitor(std::int64_t{});
    case scalar_type::uint64:
      return visitor(std::uint64_t{});
    case scalar_type::float16:
      return visitor(half{});
    case scalar_type::float32:
      return visitor(float{});
    default:
      return visitor(double{});
  }
}

}  // namespace histocl
