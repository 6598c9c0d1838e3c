#include <bench/distributions.hpp>

namespace histocl::bench {
namespace {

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
  tools::with_distribution(distribution, fill);
  if (distribution == "image") {
    fill([&](size_t i, size_t) {
      return static_cast<float>(static_cast<std::uint8_t>(image.bytes[i % image.bytes.size()])) /
             256;
    });
  }
}

}  // namespace histocl::bench
