#include <histocl/detail/axis/grid.hpp>

#include "support/device.hpp"

TEST_CASE("equal and logarithmic edges each get a cell of their own", "[grid]") {
  using enum hc::scalar_type;
  const auto check = [](const hc::axis& bins, hc::scalar_type type) {
    CAPTURE(bins.bins(), to_string(type));
    const hc::detail::key_space keys(type);
    const hc::detail::threshold_table table = make_thresholds(bins, keys);
    const hc::detail::grid_shape grid = fit_grid(table, keys, keys.is_float(), HUGE_VAL);
    CHECK(grid.crowded_edges(table) == 0);
    CHECK(grid.cells() <= std::max<std::size_t>(4096, 4 * bins.bins()));
  };
  for (const std::size_t bins : {3, 100, 2000, 50000}) {
    std::vector<double> equal(bins + 1);
    std::iota(equal.begin(), equal.end(), -17.5);
    for (const hc::scalar_type type : {float32, float64}) {
      check(hc::variable(equal), type);
      check(hc::logarithmic(bins, 1e-12, 1e9), type);
    }
    check(hc::logarithmic(bins, 1e5, 4e9), uint32);
  }
}
