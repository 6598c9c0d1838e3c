#pragma once

#include "binning.hpp"

template <class T>
void add_around(sample_set& samples, real edge) {
  using limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    for (const real offset : {-1.0L, 0.0L, 1.0L}) {
      samples.add(static_cast<T>(
          std::clamp<real>(std::floor(edge) + offset, limits::min(), limits::max())));
    }
  } else {
    const auto nearest = static_cast<T>(std::clamp<real>(edge, limits::lowest(), limits::max()));
    for (const T toward : {-limits::infinity(), nearest, limits::infinity()}) {
      samples.add(std::nextafter(nearest, toward));
    }
  }
}

/// Every value of a narrow type. Of others, the neighbours of the edges, extremes and random bits.
inline sample_set hard_samples(hc::scalar_type type, const reference::axis& bins) {
  sample_set samples{type};
  hc::visit_type(type, [&]<class T>(T) {
    if constexpr (sizeof(T) <= 2) {
      for (std::uint32_t bits = 0; bits < 1U << 8 * sizeof(T); ++bits) {
        T value{};
        std::memcpy(&value, &bits, sizeof value);
        samples.add(value);
      }
    } else {
      const bool wraps = bins.options.outside == hc::outside::wrap;
      for (const real edge : bins.edges(hc::is_integer(type), wraps ? 1 : 0))
        add_around<T>(samples, edge);
      for (const real special : {-infinity, -0.0L, 0.0L, infinity}) add_around<T>(samples, special);
      using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
      for (const bits each : random_integers<bits>(500)) samples.add(std::bit_cast<T>(each));
      samples.add(std::numeric_limits<T>::quiet_NaN());
      samples.add(std::bit_cast<T>(~bits{0}));
    }
  });
  return samples;
}
