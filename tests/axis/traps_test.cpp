// Kinds of fault that histogram libraries are known for, each with its right answer written out.

#include <histocl/detail/axis/guess.hpp>

#include "support/binning.hpp"

namespace {

struct traps : on_device {
  /// Each sample's bin by the grouping, or -1, after checking that the histogram agrees.
  template <class T>
  std::vector<int> bins_of(const std::vector<T>& samples, const hc::axis& axis) const {
    const hc::view values = upload(samples);
    const hc::grouping_result groups = hc::group(runtime, values, axis, queue);
    std::vector<int> bins(samples.size(), -1);
    counts sizes(axis.extent());
    for (std::size_t bin = 0; bin < sizes.size(); ++bin) {
      sizes[bin] = groups.offsets[bin + 1] - groups.offsets[bin];
      for (std::size_t k = 0; k < sizes[bin]; ++k) {
        bins.at(groups.items.at(groups.offsets[bin] + k)) = static_cast<int>(bin);
      }
    }
    const hc::histogram_result histogram = hc::histogram(runtime, values, axis, queue);
    CHECK_SAME(histogram.counts, sizes);
    CHECK(histogram.dropped == samples.size() - groups.items.size());
    return bins;
  }
};

}  // namespace

TEST_CASE_METHOD(traps, "integer arithmetic neither truncates nor overflows", "[axis]") {
  using std::vector;
  CHECK(bins_of<std::int32_t>({3, 4, 6, 7, 9, 10}, hc::regular(3, 0, 10)) ==
        vector{0, 1, 1, 2, 2, -1});
  CHECK(bins_of<std::int16_t>({-30000, -1, 0, 29999}, hc::regular(4, -30000, 30000)) ==
        vector{0, 1, 2, 3});
  CHECK(bins_of<std::int8_t>({-101, -100, -1, 99}, hc::regular(4, -100, 100)) ==
        vector{-1, 0, 1, 3});
  CHECK(bins_of<std::uint8_t>({0, 254, 255}, hc::regular(4, 0, 256)) == vector{0, 3, 3});
  CHECK(bins_of<std::uint8_t>({0, 1, 255}, hc::regular(1024, 0, 256)) == vector{0, 4, 1020});
  CHECK(bins_of<std::int32_t>({99999, 70001}, hc::regular(100000, 0, 100000)) ==
        vector{99999, 70001});
  CHECK(bins_of<std::uint32_t>({0x7fffffff, 0xffffffff}, hc::regular(4, 0, 0x1p32)) ==
        vector{1, 3});
  CHECK(bins_of<std::uint8_t>({0, 1, 4}, hc::regular(4, 0.5, 4.5)) == vector{-1, 0, 3});
}

TEST_CASE_METHOD(traps, "64-bit integers never pass through a double", "[axis]") {
  constexpr std::uint64_t top = std::numeric_limits<std::uint64_t>::max();
  CHECK(bins_of<std::uint64_t>({top - 9, top - 8, top - 1, top}, hc::regular(4, top - 8, top)) ==
        std::vector{-1, 0, 3, -1});
  constexpr std::int64_t odd = (std::int64_t{1} << 55) + 1;
  CHECK(bins_of<std::int64_t>({odd - 1, odd, odd + 1}, hc::variable({odd, odd + 1, odd + 2})) ==
        std::vector{-1, 0, 1});
}

TEST_CASE_METHOD(traps, "rounding never moves a floating sample", "[axis]") {
  using std::vector;
  CHECK(bins_of<double>({0.3, 0.7, std::nextafter(0.7, 0.0)}, hc::regular(10, 0, 1)) ==
        vector{3, 7, 6});
  CHECK(bins_of<float>({0.9F, 0.1F}, hc::regular(10, 0, 1)) == vector{8, 1});
  CHECK(bins_of<double>({3, 6, 21, 27}, hc::regular(10, 0, 30)) == vector{1, 2, 7, 9});
  CHECK(bins_of<float>({std::nextafter(8.F, 0.F), -1e-30F, -0.F, 8}, hc::regular(16, -8, 8)) ==
        vector{15, 7, 8, -1});
  CHECK(bins_of<float>({-1e-44F, 1e-44F}, hc::regular(16, -8, 8)) == vector{7, 8});
  CHECK(bins_of<float>({-3.3e38F, 1, 3.3e38F}, hc::regular(10, -3.4e38, 3.4e38)) ==
        vector{0, 5, 9});
  CHECK(bins_of<float>({0.7F, std::nextafter(0.7F, 1.F)}, hc::regular(10, 0.7, 1)) ==
        vector{-1, 0});
  CHECK(bins_of<hc::half>({{0x3c00}, {0x3bff}, {0x7c00}}, hc::regular(2, 0, 2)) ==
        vector{1, 0, -1});
}

TEST_CASE_METHOD(traps, "the ends of an axis follow its rule", "[axis]") {
  using std::vector;
  const vector<float> samples = {-HUGE_VALF, -1, 0, 3, 4, 7.5F, 8, HUGE_VALF, std::nanf("")};
  const auto under = [&](hc::axis_options options) {
    return bins_of(samples, hc::regular(4, 0, 4, options));
  };
  CHECK(under({}) == vector{-1, -1, 0, 3, -1, -1, -1, -1, -1});
  CHECK(under({.closed = true}) == vector{-1, -1, 0, 3, 3, -1, -1, -1, -1});
  CHECK(under({.outside = hc::outside::flow}) == vector{0, 0, 1, 4, 5, 5, 5, 5, 5});
  CHECK(under({.outside = hc::outside::clamp}) == vector{0, 0, 0, 3, 3, 3, 3, 3, -1});
  CHECK(under({.outside = hc::outside::wrap}) == vector{-1, 3, 0, 3, 0, 3, -1, -1, -1});
  CHECK(bins_of<std::int32_t>({-1, 24, 24 * 1000 + 13},
                              hc::regular(4, 0, 24, {.outside = hc::outside::wrap})) ==
        vector{3, 0, 2});
  CHECK(bins_of<float>({1.9F, 2, 2.1F}, hc::variable({1, 2, 2, 2, 3})) == vector{0, 3, 3});
  CHECK(bins_of<float>({}, hc::regular(4, 0, 4)).empty());
}

TEST_CASE("integers on the edges of a closed axis need no table", "[axis]") {
  const hc::detail::key_space keys(hc::scalar_type::int32);
  const hc::axis bins = hc::regular(1024, 0, 4096, {.closed = true});
  CHECK(hc::detail::fit_even(hc::detail::make_thresholds(bins, keys), keys, 4).is_exact());
}
