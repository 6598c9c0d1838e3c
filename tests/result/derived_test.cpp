#include "support/device.hpp"

namespace {

hc::histogram_result result_of(std::vector<hc::axis> axes, const counts& values,
                               hc::scalar_type type = hc::scalar_type::float64) {
  std::size_t size = 1;
  for (const hc::axis& each : axes) size *= each.extent();
  const std::vector types(axes.size(), type);
  return {std::move(axes), types, values.size() / size, {0, size}, {}, values};
}

using doubles = std::vector<double>;

}  // namespace

TEST_CASE("cumulative counts run along every axis of each segment", "[result]") {
  CHECK(hc::cumulative_counts(result_of({hc::integer(0, 3)}, {1, 0, 2, 5, 5, 5})) ==
        counts{1, 1, 3, 5, 10, 15});
  CHECK(hc::cumulative_counts(result_of({hc::integer(0, 2), hc::integer(0, 3)},
                                        {1, 2, 3, 10, 20, 30})) == counts{1, 3, 6, 11, 33, 66});
}

TEST_CASE("a density integrates to 1 over the inner bins", "[result]") {
  CHECK(hc::density(result_of({hc::variable({0, 1, 5})}, {4, 4, 0, 2})) ==
        doubles{0.5, 0.125, 0, 0.25});
  CHECK(hc::density(result_of({hc::regular(1, 0, 4), hc::variable({0, 1, 3})}, {1, 1})) ==
        doubles{0.125, 0.0625});
  const std::int64_t far = std::int64_t{1} << 60;
  CHECK(hc::density(result_of({hc::regular(1, far, far + 4)}, {7}, hc::scalar_type::int64)) ==
        doubles{0.25});

  hc::histogram_result flowing =
      result_of({hc::regular(2, 0, 4, {.outside = hc::outside::flow})}, {9, 1, 1, 9});
  flowing.weights.emplace_back();
  CHECK_REFUSED(hc::argument_error, "needs statistic::sum", hc::density(flowing));
  flowing.weights[0][hc::statistic::sum] = {9, 3, 1, 9};
  const doubles found = hc::density(flowing);
  CHECK(doubles{found[1], found[2]} == doubles{0.375, 0.125});
  CHECK((std::isnan(found[0]) && std::isnan(found[3])));
}

TEST_CASE("quantiles interpolate within bins and skip empty ones", "[result]") {
  const hc::histogram_result two = result_of({hc::regular(4, 0, 40)}, {0, 3, 1, 0, 0, 0, 0, 0});
  const doubles found = hc::quantiles(two, {0, 0.375, 0.75, 1});
  CHECK(doubles(found.begin(), found.begin() + 4) == doubles{10, 15, 20, 30});
  CHECK(std::isnan(found.at(7)));
  const hc::axis flowing = hc::regular(1, 0, 8, {.outside = hc::outside::flow});
  CHECK(hc::quantiles(result_of({flowing}, {1, 2, 1}), {0.1, 0.5, 0.9}) ==
        doubles{-HUGE_VAL, 4, HUGE_VAL});
  CHECK_REFUSED(hc::argument_error, "(50) must be from 0 to 1", hc::quantiles(two, {50}));
  CHECK_REFUSED(hc::argument_error, "need 1 axis, not 2",
                hc::quantiles(result_of({flowing, flowing}, counts(9)), {0.5}));
}

TEST_CASE("bins of integers that have no width have finite densities", "[result]") {
  // The edges are 1, 2, 2, 2 and 2.
  const hc::axis coin = hc::regular(4, 1, 2, {.closed = true});
  CHECK(hc::density(result_of({coin}, {3, 0, 0, 1}, hc::scalar_type::int32)) ==
        doubles{0.75, 0, 0, 0.25});
}

TEST_CASE("a quantile's interval reaches to both samples that it lies between", "[result]") {
  using intervals = std::vector<std::pair<double, double>>;
  hc::histogram_result apart = result_of({hc::regular(4, 0, 40)}, {2, 0, 2, 0});
  CHECK(hc::quantile_intervals(apart, {0, 0.4, 0.7, 1}) ==
        intervals{{0, 10}, {0, 30}, {20, 30}, {20, 30}});
  apart.weights.emplace_back()[hc::statistic::sum] = {0.25, 0, 0.75, 0};
  CHECK(hc::quantile_intervals(apart, {0.2, 0.25, 0.4}) == intervals{{0, 10}, {0, 30}, {20, 30}});
  const hc::axis clamped = hc::regular(2, 0, 8, {.outside = hc::outside::clamp});
  CHECK(hc::quantile_intervals(result_of({clamped}, {1, 1}), {0, 1}) ==
        intervals{{-HUGE_VAL, 4}, {4, HUGE_VAL}});
}
