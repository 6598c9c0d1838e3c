// Exact quartiles, and an axis whose bins hold equally many samples.

#include "example.hpp"

void quartiles(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view waits = hc::upload(runtime, std::vector<float>{9, 1, 700, 4, 2, 6});
  const hc::quantile_result found =
      hc::find_quantiles(runtime, waits, hc::at_shares({0.25, 0.5, 0.75}), queue);
  print("quartiles", found.values);
  print("lower", found.lower);
  print("upper", found.upper);

  const hc::axis halves = hc::equal_frequency(runtime, waits, 2, queue);
  print("edges", halves.edges(waits.type()));
}

// > quartiles: 2.5 5 8.25
// > lower: 2 4 6
// > upper: 4 6 9
// > edges: 1 6 700
