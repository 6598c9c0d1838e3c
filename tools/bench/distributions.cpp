#include <bench/distributions.hpp>

#include <cmath>

namespace histocl::bench {
namespace {

float unit(std::uint64_t bits) { return static_cast<float>(bits & 0xffffff) * 0x1p-24F; }

/// Four uniform values add up to a bell, here with a sigma of 3% of the range.
float peak(std::uint64_t bits) {
  const auto sum = static_cast<float>((bits & 0xffff) + (bits >> 16 & 0xffff) +
                                      (bits >> 32 & 0xffff) + (bits >> 48));
  return 0.5F + (sum * 0x1p-16F - 2) * 0.03F * std::sqrt(3.F);
}

/// The k-th of 2^20 values has a weight of about 1 / k; they are scattered over the range.
float zipf(std::uint64_t bits) {
  return unit(mixed(static_cast<std::uint64_t>(std::exp2(20 * unit(bits)))));
}

template <class Draw>
void fill_both(std::vector<float>& floats, std::vector<std::uint8_t>& bytes, const Draw& draw) {
#pragma omp parallel for
  for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = draw(i, floats.size());
#pragma omp parallel for
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(256 * draw(i, bytes.size()));
}

}  // namespace

void generate(std::string_view distribution, const files::array& image, std::vector<float>& floats,
              std::vector<std::uint8_t>& bytes) {
  using std::size_t;
  const auto fill = [&](const auto& draw) { fill_both(floats, bytes, draw); };
  if (distribution == "uniform") fill([](size_t i, size_t) { return unit(mixed(i)); });
  if (distribution == "peak") fill([](size_t i, size_t) { return peak(mixed(i)); });
  if (distribution == "hot")
    fill([](size_t i, size_t) { return unit(mixed(i) >> 32) < 0.9F ? 0.3F : unit(mixed(i)); });
  if (distribution == "constant") fill([](size_t, size_t) { return 0.3F; });
  if (distribution == "sorted") fill([](size_t i, size_t size) { return unit((i << 24) / size); });
  if (distribution == "zipf") fill([](size_t i, size_t) { return zipf(mixed(i)); });
  if (distribution == "image") {
    fill([&](size_t i, size_t) {
      return static_cast<float>(static_cast<std::uint8_t>(image.bytes[i % image.bytes.size()])) /
             256;
    });
  }
}

}  // namespace histocl::bench
