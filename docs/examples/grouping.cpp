// Lists the items of each bin, moves their data into that order, and adds it up by bin.

#include "example.hpp"

void grouping(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view masses = hc::upload(runtime, std::vector<float>{91, 65, 88, 104, 150, 80});
  const hc::axis axis = hc::regular(3, 60, 120);
  const hc::grouping_result by_mass = hc::group(runtime, masses, axis, queue);
  print("offsets", by_mass.offsets);
  print("items", by_mass.items);

  const hc::view xy = hc::upload(runtime, std::vector{0, 0, 1, 10, 2, 20, 3, 30, 4, 40, 5, 50});
  const hc::dataset particles = hc::dataset(masses).moving({hc::records(xy, 2)});
  hc::grouping_plan plan = hc::plan_grouping(runtime, particles, axis);
  const hc::groups groups = plan.make_output();
  plan.enqueue(queue, particles, groups);

  const std::size_t kept = hc::download<std::uint32_t>(groups.offsets, queue).back();
  print("moved", hc::download<int>(groups.moved[0].values().slice(0, 2 * kept), queue));

  const hc::view totals = hc::allocate(runtime, hc::scalar_type::float32, axis.extent());
  hc::reduce(runtime, masses, groups, totals, hc::sums(), queue);
  print("mass in each bin", hc::download<float>(totals, queue));
}

// > offsets: 0 1 4 5
// > items: 1 0 2 5 3
// > moved: 1 10 0 0 2 20 5 50 3 30
// > mass in each bin: 65 259 104
