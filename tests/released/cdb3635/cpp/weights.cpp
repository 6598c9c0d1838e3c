// Statistics of two weight columns in one pass.

#include "example.hpp"

void weights(const hc::runtime& runtime, compute::command_queue& queue) {
  using enum hc::statistic;
  const hc::dataset days = hc::upload(runtime, std::vector{0, 0, 1, 1});
  const hc::view temperatures = hc::upload(runtime, std::vector<float>{11, 15, 20, 21});
  const hc::view visitors = hc::upload(runtime, std::vector<std::int64_t>{3, 4, 50, 60});

  const hc::dataset data =
      days.weighted({temperatures, visitors}, {.statistics = {sum, variance, maximum}});
  const hc::histogram_result result = hc::histogram(runtime, data, hc::integer(0, 2), queue);
  print("mean temperature", result.weights[0][mean]);
  print("its variance", result.weights[0][variance]);
  print("visitors", result.weights[1][sum]);
  print("most at once", result.weights[1][maximum]);
}

// > mean temperature: 13 20.5
// > its variance: 4 0.25
// > visitors: 7 110
// > most at once: 4 60
