#include "support/binning.hpp"

namespace {

std::size_t wrong_edges(const reference::axis& bins, hc::scalar_type type, std::size_t step = 1) {
  const std::vector<hc::number> edges = to_axis(bins).edges(type);
  REQUIRE(edges.size() == static_cast<std::size_t>(bins.bins) + 1);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < edges.size(); i += step) {
    const real got = edges[i].visit([](auto value) { return static_cast<real>(value); });
    wrong += got == bins.edge(static_cast<std::int64_t>(i), hc::is_integer(type)) ? 0 : 1;
  }
  return wrong;
}

}  // namespace

TEST_CASE("edges are the doubles nearest to the exact values", "[axis]") {
  constexpr real largest = std::numeric_limits<double>::max();
  const std::vector<std::pair<real, real>> ranges = {{0, 1},
                                                     {0.1, 0.7},
                                                     {-2.4, 2.4},
                                                     {-1, 2},
                                                     {1e-300, 1},
                                                     {-1e-300, 0.3},
                                                     {-1e300, 1e-300},
                                                     {-largest, largest},
                                                     {0, 5e-324},
                                                     {-1e-310, 3e-308},
                                                     {1, 1 + 0x3p-52L},
                                                     {0x1p-200L, 0x1.00000000001p0L},
                                                     {-0x1p63L + 1, 5},
                                                     {0x1p60L + 100, 0x1p60L + 200}};
  for (const auto& [lo, hi] : ranges) {
    for (const std::int64_t bins : {1, 2, 3, 6, 10, 64, 1000, 1024}) {
      CAPTURE(lo, hi, bins);
      CHECK(wrong_edges({bins, lo, hi}, hc::scalar_type::float64) == 0);
    }
  }
}

TEST_CASE("edges between random bounds are exact", "[axis]") {
  std::mt19937_64 random(7);
  const auto draw = [&] {
    return std::ldexp(static_cast<double>(static_cast<std::int64_t>(random()) >> random() % 64),
                      static_cast<int>(random() % 160) - 120);
  };
  for (int round = 0; round < 300; ++round) {
    const auto [lo, hi] = std::minmax({draw(), draw()});
    CAPTURE(lo, hi);
    const auto bins = static_cast<std::int64_t>(1 + random() % 200);
    if (lo < hi) CHECK(wrong_edges({bins, lo, hi}, hc::scalar_type::float32) == 0);
  }
}

TEST_CASE("integer samples with whole bounds get integer edges", "[axis]") {
  CHECK(hc::regular(7, 0, 12).edges(hc::scalar_type::int32) ==
        std::vector<hc::number>{0, 2, 4, 6, 7, 9, 11, 12});
  CHECK(hc::regular(2, -0.5, 2).edges(hc::scalar_type::int32) ==
        std::vector<hc::number>{-0.5, 0.75, 2});
  CHECK(wrong_edges({1000, -0x1p63L, 0x1p63L - 1}, hc::scalar_type::int64) == 0);
  CHECK(wrong_edges({7, 3, 0x1p64L}, hc::scalar_type::uint64) == 0);
}

TEST_CASE("edges beyond 64 bits stay beyond every sample", "[axis]") {
  CHECK(hc::regular(2, -0x1p200, 0x1p200).edges(hc::scalar_type::int8) ==
        std::vector<hc::number>{-0x1p200, 0, 0x1p200});
  CHECK(hc::regular(2, -0x1p64, 0x3p64).edges(hc::scalar_type::int8) ==
        std::vector<hc::number>{-0x1p64, 0x1p64, 0x3p64});
  const hc::number just_below = hc::regular(2, -0x1p64, -2).edges(hc::scalar_type::int64)[1];
  CHECK(just_below < std::numeric_limits<std::int64_t>::min());
}

TEST_CASE("the edges of 2^24 bins are exact to the last", "[axis]") {
  CHECK(wrong_edges({1 << 24, -0.1, 0.7}, hc::scalar_type::float64, 4097) == 0);
}

TEST_CASE("a logarithmic axis has whole decades and its own bounds", "[axis]") {
  const std::vector<hc::number> edges =
      hc::logarithmic(8, 0.1, 1000).edges(hc::scalar_type::float32);
  CHECK(std::vector{edges[0], edges[2], edges[4], edges[6], edges[8]} ==
        std::vector<hc::number>{0.1, 1, 10, 100, 1000});
  CHECK(std::abs(edges[3].to_double() - std::sqrt(10.0)) < 1e-14);
}
