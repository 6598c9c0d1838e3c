#include <cfloat>

#include "support/scenario.hpp"

namespace {

const std::vector<std::string> both_shapes = {
    "count_if.strategy=per_core", "count_if.strategy=work_group,count_if.work_group_size=64"};

/// Masked regions of two coordinates, as pixels, as a table, and as a planar table on the host.
std::vector<scenario> sample_scenarios(const std::string& policy) {
  const scenario pixels{.layout = placed::interleaved,
                        .is_region = true,
                        .channels = 2,
                        .types = {hc::scalar_type::float64, hc::scalar_type::int8},
                        .bins = 7,
                        .has_own_axes = true,
                        .is_masked = true,
                        .policy = policy};
  scenario table = pixels;
  table.channels = 37;
  table.height = 9;
  table.types = {hc::scalar_type::float32};
  scenario planes = table;
  planes.layout = placed::planar;
  return {pixels, table, planes};
}

}  // namespace

TEST_CASE_METHOD(on_device, "the range is that of the finite samples that are kept", "[range]") {
  const std::string policy = GENERATE(from_range(both_shapes));
  for (scenario given : sample_scenarios(policy)) {
    given.is_on_host = given.layout == placed::planar;
    CAPTURE(policy, given.channels, given.is_on_host);
    const scenario_run run(*this, given);
    std::vector<hc::value_range> expected;
    for (const sample_set& column : run.values().coordinates) {
      std::vector<real> kept;
      for (std::size_t i = 0; i < column.values.size(); ++i) {
        if (run.values().is_kept[i] && std::isfinite(column.values[i]))
          kept.push_back(column.values[i]);
      }
      expected.emplace_back(
          hc::bounds{to_number(std::ranges::min(kept)), to_number(std::ranges::max(kept))});
    }
    CHECK(hc::find_range(runtime, run.data(), queue, run.options()) == expected);
  }
}

TEST_CASE_METHOD(on_device, "ranges are exact at the ends of their types", "[range]") {
  const std::string policy = GENERATE(from_range(both_shapes)) + ",fp64=off";
  const auto range_of = [&]<class T>(const std::vector<T>& values) {
    return hc::find_range(runtime, upload(values), queue, {policy}).at(0);
  };
  using doubles = std::vector<double>;
  constexpr std::uint64_t top = ~std::uint64_t{0};
  CHECK(range_of(doubles{HUGE_VAL, 5e-324, -HUGE_VAL, DBL_MAX, -std::nan("")}) ==
        hc::bounds{5e-324, DBL_MAX});
  CHECK(range_of(doubles{}) == std::nullopt);
  CHECK(range_of(doubles{std::nan(""), HUGE_VAL}) == std::nullopt);
  CHECK(range_of(counts{top}) == hc::bounds{top, top});
  CHECK(range_of(counts{0}) == hc::bounds{0, 0});
  CHECK_REFUSED(
      hc::status_error, "length on the device",
      hc::find_range(runtime, hc::input(upload<int>({1})).with_length(upload<int>({2})), queue));
}

TEST_CASE("an axis covers any range", "[range]") {
  const auto edges = [](const hc::value_range& range) {
    return hc::covering(2, range).edges(hc::scalar_type::float64);
  };
  using numbers = std::vector<hc::number>;
  CHECK(edges(hc::bounds{-1, 3}) == numbers{-1, 1, 3});
  CHECK(edges(hc::bounds{3, 3}) == numbers{2.5, 3, 3.5});
  CHECK(edges(hc::bounds{0x1p60, 0x1p60}).back() == 0x1p60 + 256);
  CHECK(edges(hc::bounds{DBL_MAX, DBL_MAX}).back() == DBL_MAX);
  CHECK(edges(std::nullopt) == numbers{0, 0.5, 1});
  CHECK(hc::covering(2, hc::bounds{-1, 3}).options().closed);
}

TEST_CASE_METHOD(on_device, "digitize gives each sample's bin, or -1", "[digitize]") {
  const std::string policy = GENERATE(from_range(both_shapes));
  for (const scenario& given : sample_scenarios(policy)) {
    CAPTURE(policy, given.channels);
    const scenario_run run(*this, given);
    std::vector<std::int32_t> expected(run.data().size() * given.channels);
    for (std::size_t channel = 0, extent = 0; channel < given.channels; ++channel) {
      const std::vector<std::int64_t> slots = run.values().slots(channel, extent);
      for (std::size_t i = 0; i < slots.size(); ++i)
        expected[i * given.channels + channel] = static_cast<std::int32_t>(slots[i]);
    }
    CHECK_SAME(hc::digitize(runtime, run.data(), run.axes(), queue, run.options()), expected);
  }
}

TEST_CASE_METHOD(on_device, "digitize under flow is NumPy's, and writes only its items",
                 "[digitize]") {
  const hc::input samples =
      hc::input(upload<float>({-1, 0, 2.5F, 3, std::nanf(""), 1})).with_length(upload<int>({5}));
  const hc::axis bins = hc::variable({0, 1, 3}, {.outside = hc::outside::flow});
  CHECK(hc::digitize(runtime, samples, bins, queue) == std::vector{0, 1, 2, 3, 3});
  const guarded output(*this, hc::scalar_type::int32, 6);
  hc::plan_digitize(runtime, samples, bins).enqueue(queue, samples, {output.view()});
  output.check({0, 1, 2, 3, 3});
}
