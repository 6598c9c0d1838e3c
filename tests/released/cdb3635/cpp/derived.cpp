// Cumulative counts, density and quantiles of a result.

#include "example.hpp"

void derived(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view waits = hc::upload(runtime, std::vector<float>{1, 3, 4, 9});
  const hc::histogram_result result =
      hc::histogram(runtime, waits, hc::variable({0, 2, 6, 10}), queue);
  print("cumulative", hc::cumulative_counts(result));
  print("density", hc::density(result));
  print("quartiles", hc::quantiles(result, {0.25, 0.5, 0.75}));
}

// > cumulative: 1 3 4
// > density: 0.125 0.125 0.0625
// > quartiles: 2 4 6
