// Adds frame after frame to one histogram of 64-bit counts, on the device.

#include "example.hpp"

void accumulating(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view frame = hc::upload(runtime, std::vector<std::uint16_t>{0, 1, 1});
  auto plan = hc::plan_histogram(runtime, frame, hc::integer(0, 2),
                                 {.count_type = hc::scalar_type::uint64});
  const hc::histogram_output total = plan.make_output();

  compute::event done;
  for (int k = 0; k < 100; ++k) done = plan.accumulate(queue, frame, total);
  hc::check_status(total.status, queue, done);
  print("total", hc::download<std::uint64_t>(total.counts, queue));
}

// > total: 100 200
