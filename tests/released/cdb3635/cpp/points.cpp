// A 2-D histogram from arrays of two types, and then with a mask and a predicate.

#include "example.hpp"

void points(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view angles = hc::upload(runtime, std::vector<float>{10, 200, 370, -20});
  const hc::view layers = hc::upload(runtime, std::vector<std::uint8_t>{0, 1, 0, 0});
  const hc::dataset hits = hc::points({angles, layers});
  const hc::axis_list axes = {hc::regular(2, 0, 360, {.outside = hc::outside::wrap}),
                              hc::integer(0, 2)};
  print("all", hc::histogram(runtime, hits, axes, queue).counts);

  const hc::view is_good = hc::upload(runtime, std::vector<std::uint8_t>{0, 1, 1, 1});
  const hc::dataset chosen = hits.masked(is_good).where(angles, compute::_1 > 0.F);
  print("chosen", hc::histogram(runtime, chosen, axes, queue).counts);
}

// > all: 2 0 1 1
// > chosen: 1 0 0 1
