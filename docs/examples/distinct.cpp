// The values that occur, and how often.

#include "example.hpp"

void distinct(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view ids = hc::upload(runtime, std::vector{70'000, -3, 70'000, 12, 70'000});
  const hc::sparse_result found = hc::sparse_histogram(runtime, ids, /*axes=*/{}, queue);
  print("keys", found.keys);
  print("counts", found.counts);
}

// > keys: -3 12 70000
// > counts: 1 1 3
