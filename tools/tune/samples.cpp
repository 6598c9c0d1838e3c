#include <tune/samples.hpp>

#include <algorithm>
#include <cmath>

#include <common/distributions.hpp>

namespace histocl::tune {
namespace {

/// A prime, so that no tile or chunk sees the samples of another. It is twice the most bins.
constexpr std::size_t generated_period = (1 << 21) - 9;

template <scalar T>
sample_set generate_as(std::string_view distribution, float highest) {
  sample_set set{scalar_type_of<T>, std::vector<char>(generated_period * sizeof(T)),
                 bounds{0, highest}};
  tools::with_distribution(distribution, [&](const auto& draw) {
    for (std::size_t i = 0; i < generated_period; ++i) {
      const auto value = static_cast<T>(highest * draw(i, generated_period));
      std::memcpy(set.bytes.data() + i * sizeof value, &value, sizeof value);
    }
  });
  return set;
}

}  // namespace

float sample_set::threshold() const {
  const double middle = range ? range->minimum.to_double() / 2 + range->maximum.to_double() / 2 : 0;
  return static_cast<float>(std::clamp(middle, -1e38, 1e38));
}

std::uint64_t sample_set::bits_at(std::size_t index) const {
  if (size_of(type) == 1) return at<std::uint8_t>(index);
  if (size_of(type) == 2) return at<std::uint16_t>(index);
  return size_of(type) == 4 ? at<std::uint32_t>(index) : at<std::uint64_t>(index);
}

sample_set generate_samples(std::string_view distribution, std::size_t sample_bytes) {
  if (sample_bytes == 1) return generate_as<std::uint8_t>(distribution, 256);
  if (sample_bytes == 2) return generate_as<std::uint16_t>(distribution, 65536);
  if (sample_bytes == 4) return generate_as<float>(distribution, 1);
  return generate_as<double>(distribution, 1);
}

sample_set copy_samples(scalar_type type, std::string_view bytes) {
  sample_set set{type, {bytes.begin(), bytes.end()}};
  visit_type(type, [&]<class T>(T) {
    for (std::size_t i = 0; i < set.period(); ++i) {
      const number value = set.at<T>(i);
      if (std::isfinite(value.to_double())) detail::widen_range(set.range, bounds{value, value});
    }
  });
  return set;
}

scalar_type bits_type(scalar_type type) {
  return *std::ranges::find_if(scalar_types, [&](scalar_type other) {
    return !is_signed(other) && size_of(other) == size_of(type);
  });
}

}  // namespace histocl::tune
