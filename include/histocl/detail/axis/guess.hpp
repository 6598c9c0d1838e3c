#pragma once

// Kernels guess a sample's bin with one subtraction and one multiplication. Both are correctly
// rounded and keep order, so the host can run the same guess on every threshold and learn exactly
// how far off it can be. No error analysis is involved, and a poor guess only costs time.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <histocl/detail/axis/keys.hpp>
#include <histocl/detail/axis/thresholds.hpp>

namespace histocl::detail {

/// The host's copy of AXIS_POSITION() in kernels/parts/axis_edges.cl, for keys from `lowest` to
/// `highest`.
class guess {
 public:
  /// Grows by `scale` per unit of the sample, or less if it would pass `limit`. Unless `by_value`,
  /// it goes by the distance between keys.
  guess(const key_space& keys, bool by_value, std::uint64_t lowest, std::uint64_t highest,
        double scale, double limit)
      : keys_(keys), by_value_(by_value), lowest_(lowest), highest_(highest) {
    if (!by_value) {
      shift_ = static_cast<std::uint32_t>(std::bit_width((highest - lowest) >> 31));
      const auto reach = static_cast<double>((highest - lowest) >> shift_);
      set_scale<float>(std::ldexp(scale, static_cast<int>(shift_)), limit, reach);
    } else if (keys.is_wide()) {
      set_origin_and_scale<double>(scale, limit);
    } else {
      set_origin_and_scale<float>(scale, limit);
    }
  }

  std::uint64_t lowest() const { return lowest_; }
  std::uint64_t highest() const { return highest_; }

  double at(std::uint64_t key) const {
    if (!by_value_) return scaled(static_cast<float>((key - lowest_) >> shift_));
    const double value = keys_.float_value(key);
    if (keys_.is_wide()) return scaled(value - origin_);
    return scaled(static_cast<float>(value) - static_cast<float>(origin_));
  }

  std::int64_t operator()(std::uint64_t key) const { return static_cast<std::int64_t>(at(key)); }

  /// Multiplying is then exact, so it does no harm if a compiler fuses it with an addition.
  void round_scale_to_power_of_two() {
    scale_ = scale_ > 0 ? std::ldexp(1, std::ilogb(scale_)) : 0;
  }

  /// Only those in use, as a device may allow a kernel as little as 1 KiB of them.
  void add_arguments(argument_list& arguments, bool clamps_keys) const {
    const auto add_real = [&](const char* name, double value) {
      arguments.push_back(by_value_ && keys_.is_wide()
                              ? value_argument(name, value)
                              : value_argument(name, static_cast<float>(value)));
    };
    if (clamps_keys || !by_value_) arguments.push_back(keys_.key_argument("axis_lowest", lowest_));
    if (clamps_keys) arguments.push_back(keys_.key_argument("axis_highest", highest_));
    if (by_value_) {
      add_real("axis_origin", origin_);
    } else {
      arguments.push_back(value_argument("axis_shift", shift_));
    }
    add_real("axis_scale", scale_);
  }

 private:
  // With no origin nearer to 0 than this, and no scale above its inverse, the guess is the same
  // whether or not the device flushes denormals.
  template <class Real>
  static double tiny() {
    return std::ldexp((std::numeric_limits<Real>::min)(), std::numeric_limits<Real>::digits + 2);
  }

  template <class Real>
  void set_origin_and_scale(double scale, double limit) {
    const auto low = static_cast<Real>(keys_.float_value(lowest_));
    const auto high = static_cast<Real>(keys_.float_value(highest_));
    origin_ = std::abs(low) >= tiny<Real>() && std::isfinite(high - low) ? low : 0;
    set_scale<Real>(scale, limit, (std::max)(std::abs(low - origin_), std::abs(high - origin_)));
  }

  template <class Real>
  void set_scale(double scale, double limit, double reach) {
    scale = (std::min)({scale, reach > 0 ? limit / reach : 0, 1 / tiny<Real>()});
    scale_ = scale >= (std::numeric_limits<Real>::min)() ? static_cast<Real>(scale) : 0;
  }

  template <class Real>
  double scaled(Real distance) const {
    return static_cast<Real>(distance * static_cast<Real>(scale_));
  }

  key_space keys_;
  bool by_value_;
  std::uint64_t lowest_, highest_;
  std::uint32_t shift_ = 0;
  double origin_ = 0, scale_ = 0;
};

/// For equal bins: the guess is the bin in fixed point, and a sample's bin is from
/// `(guess + low_bias) >> fraction_bits` to `(guess + high_bias) >> fraction_bits`.
struct even_fit {
  guess position;
  std::uint32_t fraction_bits;
  std::int32_t low_bias = 0, high_bias = 0;

  /// Whether the guess alone is right for every sample.
  bool is_exact() const { return low_bias == high_bias; }
};

inline even_fit fit_even(const threshold_table& table, const key_space& keys, double bin_width) {
  const key_range& range = table.range;
  // Guesses stay below 2^30, so that adding a bias can't overflow an int.
  constexpr double limit = 0x3p28;
  const int fraction_bits = (std::max)(0, 29 - static_cast<int>(std::bit_width(range.last_bin)));
  const double scale = std::ldexp(1 / bin_width, fraction_bits);
  const std::uint64_t first = range.empty() ? keys.nearest_finite(0) : range.first_key;
  const std::uint64_t last = range.empty() ? first : range.last_key;
  const guess position(keys, keys.is_float(), first, last, scale, limit);

  const auto start_of = [&](std::int64_t bin) { return bin << fraction_bits; };
  std::int64_t high_bias = start_of(range.first_bin) - position(first);
  // Kernels cap the bin of an integer, or a closed last edge would put all those on edges in doubt.
  std::int64_t low_bias = keys.is_float() ? start_of(range.last_bin + 1) - 1 - position(last)
                                          : (std::numeric_limits<std::int32_t>::max)();
  for (std::uint32_t bin = range.first_bin + 1; bin <= range.last_bin; ++bin) {
    high_bias = (std::max)(high_bias, start_of(bin) - position(table.thresholds[bin]));
    low_bias = (std::min)(low_bias, start_of(bin) - 1 - position(table.thresholds[bin] - 1));
  }
  return {position, static_cast<std::uint32_t>(fraction_bits),
          static_cast<std::int32_t>((std::min)(low_bias, high_bias)),
          static_cast<std::int32_t>(high_bias)};
}

}  // namespace histocl::detail
