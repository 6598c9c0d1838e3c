// Many histograms from one array: by offsets, and by equal rows.

#include "example.hpp"

void batches(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::dataset dice = hc::upload(runtime, std::vector{1, 2, 2, 3, 3, 3});
  const hc::view offsets = hc::upload(runtime, std::vector{0, 2, 2, 6});
  const hc::axis faces = hc::integer(1, 4);

  print("ragged", hc::histogram(runtime, dice.segmented(offsets), faces, queue).counts);
  print("rows", hc::histogram(runtime, dice.in_rows(2), faces, queue).counts);
}

// > ragged: 1 1 0 0 0 0 0 1 3
// > rows: 1 2 0 0 0 3
