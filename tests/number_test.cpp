#include "support/binning.hpp"

TEST_CASE("numbers compare as real numbers, whatever holds them", "[axis]") {
  constexpr auto largest = std::numeric_limits<std::uint64_t>::max();
  constexpr std::int64_t odd = (std::int64_t{1} << 53) + 1;
  CHECK(hc::number(odd) > hc::number(0x1p53));
  CHECK(hc::number(0x1p53) < hc::number(odd));
  CHECK(hc::number(-odd) < hc::number(-0x1p53));
  CHECK(hc::number(largest) < hc::number(0x1p64));
  CHECK(hc::number(std::numeric_limits<std::int64_t>::max()) < hc::number(0x1p63));
  CHECK(hc::number(std::numeric_limits<std::int64_t>::min()) == hc::number(-0x1p63));
  CHECK(hc::number(-1) < hc::number(largest));
  CHECK(hc::number(3U) == hc::number(3));
  CHECK(hc::number(0.1F) != hc::number(0.1));
  CHECK_FALSE(hc::number(std::nan("")) <= hc::number(1));
  CHECK(to_string(hc::number(largest)) == "18446744073709551615");
  CHECK(to_string(hc::number(0.1)) == "0.1");
}

TEST_CASE("every half widens to its value", "[axis]") {
  std::size_t wrong = 0;
  for (std::uint32_t bits = 0; bits < 65536; ++bits) {
    const auto half = static_cast<std::uint16_t>(bits);
    const double got = hc::number(hc::half{half}).to_double();
    const real expected = value_of_half(half);
    wrong += got == expected || (std::isnan(got) && std::isnan(expected)) ? 0 : 1;
  }
  CHECK(wrong == 0);
}
