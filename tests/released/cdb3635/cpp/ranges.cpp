// An axis that fits the data, and each sample's bin on it.

#include "example.hpp"

void ranges(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view samples = hc::upload(runtime, std::vector<float>{2, 8, INFINITY, 4.5F, NAN});
  const hc::axis axis = hc::covering(3, hc::find_range(runtime, samples, queue).front());
  print("edges", axis.edges(samples.type()));
  print("bins", hc::digitize(runtime, samples, axis, queue));
}

// > edges: 2 4 6 8
// > bins: 0 2 -1 1 -1
