// Sums that lose nothing, however the items are split up.

#include "example.hpp"

void exact(const hc::runtime& runtime, compute::command_queue& queue) {
  const auto balances = [&](const std::vector<int>& accounts, const std::vector<double>& amounts) {
    const hc::dataset data =
        hc::dataset(hc::host_view(accounts))
            .weighted(hc::host_view(amounts), {.accumulation = hc::accumulation::exact});
    return hc::histogram(runtime, data, hc::integer(0, 2), queue);
  };
  const hc::histogram_result monday = balances({0, 0, 1}, {1e20, 3, 0.5});
  const hc::histogram_result tuesday = balances({0, 1}, {-1e20, 0.25});

  print("monday", monday.weights[0][hc::statistic::sum]);
  print("both days", hc::merge(monday, tuesday).weights[0][hc::statistic::sum]);
}

// > monday: 1e+20 0.5
// > both days: 3 0.75
