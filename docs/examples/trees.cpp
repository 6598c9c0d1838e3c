// One level of a boosted tree: count the smaller child of each split, and subtract for the other.

#include "example.hpp"

void trees(const hc::runtime& runtime, compute::command_queue& queue) {
  // Four rows of two features, which are bin numbers already.
  const hc::view features = hc::upload(runtime, std::vector<std::uint8_t>{0, 1, 1, 1, 1, 0, 0, 0});
  const hc::view gradients = hc::upload(runtime, std::vector<float>{0.5, -1, 2, 0.25});
  const hc::view hessians = hc::upload(runtime, std::vector<float>{1, 1, 1e-9F, 1});
  const hc::dataset table =
      hc::channels(hc::interleaved(features, 2))
          .weighted({gradients, hessians},
                    {.accumulation = hc::accumulation::fixed_point,
                     .steps = {{0.25}, {.size = 0.01, .keeps_nonzero = true}}});
  const auto leaves = [&](const std::vector<int>& rows, const std::vector<int>& offsets) {
    return table.indexed(hc::upload(runtime, rows)).segmented(hc::upload(runtime, offsets));
  };

  const hc::dataset all_rows = leaves({0, 1, 2, 3}, {0, 4});
  auto plan = hc::plan_histogram(runtime, all_rows, hc::integer(0, 2), {.subtracts = true});
  const hc::histogram_output root = plan.make_output(), left = plan.make_output(),
                             right = plan.make_output();
  plan.enqueue(queue, all_rows, root);
  plan.enqueue(queue, leaves({1}, {0, 1}), left);
  plan.subtract(queue, {.whole = root, .part = left}, right);
  hc::check_status(root.status, queue);

  print("rows", hc::download<std::uint32_t>(right.counts, queue));
  print("gradient steps", hc::download<std::int64_t>(right.weights[0][hc::statistic::sum], queue));
  print("hessian steps", hc::download<std::int64_t>(right.weights[1][hc::statistic::sum], queue));
}

// > rows: 2 1 2 1
// > gradient steps: 3 8 9 2
// > hessian steps: 200 1 101 100
