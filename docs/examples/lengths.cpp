// A length on the device, given with one column, cuts all of them short.

#include "example.hpp"

void lengths(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view x = hc::upload(runtime, std::vector{0, 1, 1, 1});
  const hc::view y = hc::upload(runtime, std::vector{0, 0, 1, 1});
  const hc::view length = hc::upload(runtime, std::vector{2});  // or written by your kernel
  const hc::dataset live = hc::points({x, hc::input(y).with_length(length)});
  const hc::axis two = hc::integer(0, 2);
  print("counts", hc::histogram(runtime, live, {two, two}, queue).counts);
}

// > counts: 1 0 1 0
