#pragma once

// The sample distributions of the benchmark and the tuner, the same on every run.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace histocl::tools {

/// Well-mixed bits for a counter, so that any thread can draw any sample.
constexpr std::uint64_t mixed(std::uint64_t counter) {
  counter = (counter + 1) * 0x9e3779b97f4a7c15;
  counter = (counter ^ counter >> 32) * 0xd6e8feb86659fd93;
  counter = (counter ^ counter >> 32) * 0xd6e8feb86659fd93;
  return counter ^ counter >> 32;
}

inline float unit(std::uint64_t bits) { return static_cast<float>(bits & 0xffffff) * 0x1p-24F; }

/// Four uniform values add up to a bell, here with a sigma of 3% of the range.
inline float peak(std::uint64_t bits) {
  const auto sum = static_cast<float>((bits & 0xffff) + (bits >> 16 & 0xffff) +
                                      (bits >> 32 & 0xffff) + (bits >> 48));
  return 0.5F + (sum * 0x1p-16F - 2) * 0.03F * std::sqrt(3.F);
}

/// The k-th of 2^20 values has a weight of about 1 / k; they are scattered over the range.
inline float zipf(std::uint64_t bits) {
  return unit(mixed(static_cast<std::uint64_t>(std::exp2(20 * unit(bits)))));
}

/// Calls `use` with a function that draws sample `i` of `size`, in [0, 1).
template <class Use>
void with_distribution(std::string_view name, const Use& use) {
  using std::size_t;
  if (name == "uniform") use([](size_t i, size_t) { return unit(mixed(i)); });
  if (name == "peak") use([](size_t i, size_t) { return peak(mixed(i)); });
  if (name == "hot")
    use([](size_t i, size_t) { return unit(mixed(i) >> 32) < 0.9F ? 0.3F : unit(mixed(i)); });
  if (name == "constant") use([](size_t, size_t) { return 0.3F; });
  if (name == "sorted") use([](size_t i, size_t size) { return unit((i << 24) / size); });
  if (name == "zipf") use([](size_t i, size_t) { return zipf(mixed(i)); });
}

}  // namespace histocl::tools
