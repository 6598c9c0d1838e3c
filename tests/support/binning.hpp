#pragma once

// Samples of any type, and checks of their histogram and grouping against the reference.

#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "device.hpp"
#include "reference.hpp"

using reference::real;

constexpr real infinity = std::numeric_limits<real>::infinity();
constexpr real not_a_number = std::numeric_limits<real>::quiet_NaN();

inline real value_of_half(std::uint16_t bits) {
  const int exponent = bits / 1024 % 32;
  const real fraction = static_cast<real>(bits % 1024) / 1024;
  const real normal =
      std::ldexp(exponent == 0 ? fraction : 1 + fraction, std::max(exponent, 1) - 15);
  const real magnitude = exponent < 31 ? normal : fraction == 0 ? infinity : not_a_number;
  return bits < 32768 ? magnitude : -magnitude;
}

/// The same samples as bytes for the device and as real numbers for the reference.
struct sample_set {
  hc::scalar_type type;
  std::vector<real> values = {};
  std::vector<std::byte> bytes = {};

  template <class T>
  void add(T sample) {
    if constexpr (std::is_same_v<T, hc::half>) {
      values.push_back(value_of_half(sample.bits));
    } else {
      values.push_back(static_cast<real>(sample));
    }
    for (const std::byte each : std::as_bytes(std::span(&sample, 1))) bytes.push_back(each);
  }

  template <class T>
  static sample_set of(const std::vector<T>& samples) {
    sample_set result{hc::scalar_type_of<T>};
    for (const T sample : samples) result.add(sample);
    return result;
  }

  hc::view upload(const hc::runtime& runtime) const {
    return hc::upload(runtime, type, values.size(), bytes.data());
  }

  reference::grouping group(const reference::axis& bins) const {
    return reference::group(reference::slots(values, bins, hc::is_integer(type)), bins.extent());
  }
};

inline hc::number to_number(real value) {
  if (static_cast<double>(value) == value) return static_cast<double>(value);
  return value < 0 ? hc::number(static_cast<std::int64_t>(value))
                   : hc::number(static_cast<std::uint64_t>(value));
}

inline hc::axis to_axis(const reference::axis& bins) {
  if (bins.listed.empty()) {
    return hc::regular(bins.bins, to_number(bins.lo), to_number(bins.hi), bins.options);
  }
  std::vector<hc::number> edges(bins.listed.size());
  std::ranges::transform(bins.listed, edges.begin(), to_number);
  return hc::variable(edges, bins.options);
}

inline reference::axis listed(std::vector<real> edges, hc::axis_options options = {}) {
  const auto bins = static_cast<std::int64_t>(edges.size() - 1);
  return {bins, edges.front(), edges.back(), options, std::move(edges)};
}

enum class spread : std::uint8_t { uniform, hot, constant, sorted };

/// Floats around [0, 1), of which a few lie outside and, unless constant, one is NaN.
inline std::vector<float> unit_floats(std::size_t size, spread kind = spread::uniform) {
  std::mt19937 random(static_cast<unsigned>(size));
  std::uniform_real_distribution<float> uniform(-0.05F, 1.05F);
  std::vector<float> values(size);
  for (float& value : values) {
    const bool is_hot = kind == spread::constant || (kind == spread::hot && random() % 10 != 0);
    value = is_hot ? 0.3F : uniform(random);
  }
  if (kind == spread::sorted) std::ranges::sort(values);
  if (kind != spread::constant && size > 2) values[size / 2] = std::nanf("");
  return values;
}

template <class T>
std::vector<T> random_integers(std::size_t size, std::uint64_t limit = 0) {
  std::mt19937_64 random(size);
  std::vector<T> values(size);
  for (T& value : values) value = static_cast<T>(limit == 0 ? random() : random() % limit);
  return values;
}

/// An output between two guards, all of it filled with a value that no kernel should leave behind.
class guarded {
 public:
  guarded(const on_device& test, hc::scalar_type type, std::size_t size)
      : test_(test),
        whole_(
            hc::upload(test.runtime, type, size + 2 * guard,
                       std::string((size + 2 * guard) * hc::size_of(type), poison % 256).data())) {}

  hc::view view() const { return whole_.slice(guard, whole_.size() - 2 * guard); }

  /// Checks that the output is `expected`, and that nothing else was written.
  void check(std::vector<std::uint64_t> expected) const {
    expected.insert(expected.begin(), guard, untouched());
    expected.resize(whole_.size(), untouched());
    CHECK_SAME(test_.integers(whole_), expected);
  }

  void check_guards() const {
    for (const std::size_t first : {std::size_t{0}, whole_.size() - guard}) {
      const hc::view bytes =
          hc::detail::reinterpret(whole_.slice(first, guard), hc::scalar_type::uint8);
      CHECK(test_.integers(bytes) == counts(bytes.size(), poison % 256));
    }
  }

  std::uint64_t untouched() const { return poison >> (64 - 8 * hc::size_of(whole_.type())); }

 private:
  static constexpr std::size_t guard = 3;
  static constexpr std::uint64_t poison = 0x5a5a5a5a5a5a5a5a;
  const on_device& test_;
  hc::view whole_;
};

inline void check_counts(const on_device& test, hc::histogram_plan& plan, const hc::input& samples,
                         const reference::grouping& expected,
                         hc::scalar_type type = hc::scalar_type::uint32) {
  const guarded output(test, type, expected.counts.size());
  plan.enqueue(test.queue, samples, {output.view()});
  output.check(expected.counts);
}

inline void check_groups(const on_device& test, hc::grouping_plan& plan, const hc::dataset& data,
                         const reference::grouping& expected, hc::order order = hc::order::stable,
                         hc::scalar_type type = hc::scalar_type::uint32) {
  const guarded offsets(test, type, expected.offsets.size());
  const guarded items(test, type, data.size());
  plan.enqueue(test.queue, data, {offsets.view(), items.view()});
  offsets.check(expected.offsets);
  if (order == hc::order::stable) return items.check(expected.items);
  counts got = test.integers(items.view().slice(0, expected.items.size()));
  items.check(got);
  for (std::size_t bin = 0; bin < expected.counts.size(); ++bin)
    std::sort(got.data() + expected.offsets[bin], got.data() + expected.offsets[bin + 1]);
  CHECK_SAME(got, expected.items);
}
