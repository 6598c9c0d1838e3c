// Sorted samples are searched, not counted: on the device, and while compiling.

#include "example.hpp"

void sorted(const hc::runtime& runtime, compute::command_queue& queue) {
  constexpr std::array samples = {0, 2, 3, 5, 7};
  constexpr auto edges = hc::generate_sequence<4>([](std::size_t k) { return 3 * k; });
  static_assert(std::is_same_v<decltype(hc::sorted_counts(hc::as_sequence<samples>(), edges)),
                               std::index_sequence<2, 2, 1>>);

  const hc::dataset data = hc::dataset(hc::upload(runtime, samples)).sorted();
  const hc::histogram_result result =
      hc::histogram(runtime, data, hc::variable(hc::as_array(edges)), queue);
  print("counts", result.counts);
  print("offsets", result.offsets);
}

// > counts: 2 2 1
// > offsets: 0 2 4 5
