// How many intervals cover each position.

#include "example.hpp"

void coverage(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view starts = hc::upload(runtime, std::vector{0, 2, 3});
  const hc::view ends = hc::upload(runtime, std::vector{4, 5, 4});
  const hc::dataset intervals = hc::boxes(starts, ends, hc::box_ends::half_open);
  print("coverage", hc::histogram(runtime, intervals, hc::integer(0, 6), queue).counts);
}

// > coverage: 1 1 2 3 1 0
