// Which bin a sample on an edge is in, and what becomes of those outside.

#include "example.hpp"

void bins(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view samples = hc::upload(runtime, std::vector<float>{-1, 0, 4.5, 5, 10});
  const hc::axis axis = hc::regular(2, 0, 10);
  print("edges", axis.edges(samples.type()));
  print("counts", hc::histogram(runtime, samples, axis, queue).counts);

  const hc::axis with_flow = hc::regular(2, 0, 10, {.closed = true, .outside = hc::outside::flow});
  print("closed, with flow", hc::histogram(runtime, samples, with_flow, queue).counts);

  print("for integers", hc::regular(7, 0, 12).edges(hc::scalar_type::int32));
}

// > edges: 0 5 10
// > counts: 2 1
// > closed, with flow: 1 2 2 0
// > for integers: 0 2 4 6 7 9 11 12
