#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include <histocl/detail/input/fragment.hpp>
#include <histocl/number.hpp>

namespace histocl::detail {

/// Unsigned keys that order as the samples of one type do; kernels/parts/keys.cl makes the same
/// ones. Comparing keys needs no fp64 and is right on devices that flush denormals. NaNs have keys
/// beyond those of the infinities, and -0 has the key before +0.
class key_space {
 public:
  explicit key_space(scalar_type samples)
      : is_wide_(size_of(samples) == 8),
        is_float_(!is_integer(samples)),
        is_signed_(is_signed(samples)) {}

  bool is_wide() const { return is_wide_; }
  bool is_float() const { return is_float_; }
  std::uint64_t max_key() const { return sign_bit() - 1 + sign_bit(); }

  /// The OpenCL C type whose keys these are; narrower samples are promoted to it.
  std::string value_type() const {
    if (is_float_) return is_wide_ ? "double" : "float";
    return concat(is_signed_ ? "" : "u", is_wide_ ? "long" : "int");
  }

  std::string key_type() const { return is_wide_ ? "ulong" : "uint"; }

  argument key_argument(std::string name, std::uint64_t key) const {
    return is_wide_ ? value_argument(std::move(name), key)
                    : value_argument(std::move(name), static_cast<std::uint32_t>(key));
  }

  double float_value(std::uint64_t key) const {
    const std::uint64_t bits = key >= sign_bit() ? key - sign_bit() : max_key() - key;
    return is_wide_ ? std::bit_cast<double>(bits)
                    : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }

  number value(std::uint64_t key) const {
    if (is_float_) return float_value(key);
    return is_signed_ ? number(static_cast<std::int64_t>(key - sign_bit())) : number(key);
  }

  /// The key of the smallest sample that is not below `edge`.
  std::optional<std::uint64_t> first_at_least(const number& edge) const {
    return edge.visit([&](auto held) { return first_at_least(held); });
  }

  /// For the three types that a number may hold.
  template <scalar Edge>
  std::optional<std::uint64_t> first_at_least(Edge edge) const {
    if (is_float_) {
      const std::uint64_t key = float_key_near(static_cast<double>(edge));
      const double value = float_value(key);
      const bool is_below = std::is_floating_point_v<Edge>
                                ? value < static_cast<double>(edge)
                                : std::is_lt(compare_exactly(value, edge));
      // Up from -0 is past +0. Arithmetic, as a branch here would be mispredicted half the time.
      return key + static_cast<std::uint64_t>(is_below) * (key == sign_bit() - 1 ? 2 : 1);
    }
    const std::uint64_t key_of_zero = is_signed_ ? sign_bit() : 0;
    if (std::is_gt(compare_exactly(edge, max_key() - key_of_zero))) return std::nullopt;
    if (std::is_lteq(compare_exactly(edge, static_cast<std::int64_t>(0 - key_of_zero)))) return 0;
    if constexpr (std::is_floating_point_v<Edge>) edge = std::ceil(edge);
    return key_of_zero + (edge > 0 ? static_cast<std::uint64_t>(edge)
                                   : static_cast<std::uint64_t>(static_cast<std::int64_t>(edge)));
  }

  /// The key of the largest sample that is below `edge` or, if `closed`, equal to it.
  std::optional<std::uint64_t> last_before(const number& edge, bool closed) const {
    const std::optional<std::uint64_t> next = first_at_least(edge);
    if (!next) return max_key();
    if (closed && value(*next) == edge) return is_float_ && edge == 0 ? sign_bit() : *next;
    return *next == 0 ? std::nullopt : std::optional(*next - 1);
  }

  std::uint64_t nearest_finite(std::uint64_t key) const {
    if (!is_float_) return key;
    constexpr double largest = (std::numeric_limits<double>::max)();
    return std::clamp(key, float_key_near(-largest), float_key_near(largest));
  }

 private:
  std::uint64_t sign_bit() const { return std::uint64_t{1} << (is_wide_ ? 63 : 31); }

  /// The key of a neighbour of `real`: finite if that is, and -0 for either zero.
  std::uint64_t float_key_near(double real) const {
    constexpr double largest = (std::numeric_limits<float>::max)();
    const double in_range = std::isinf(real) ? real : std::clamp(real, -largest, largest);
    const std::uint64_t bits = is_wide_
                                   ? std::bit_cast<std::uint64_t>(real)
                                   : std::bit_cast<std::uint32_t>(static_cast<float>(in_range));
    if (bits == 0) return sign_bit() - 1;
    return bits >= sign_bit() ? max_key() - bits : bits + sign_bit();
  }

  bool is_wide_, is_float_, is_signed_;
};

}  // namespace histocl::detail
