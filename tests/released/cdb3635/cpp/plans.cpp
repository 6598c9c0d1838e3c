// Groups hits by radius every frame, from the application's own buffer, with no build in the loop.

#include <iostream>
#include <vector>

#include <histocl/histocl.hpp>

namespace hc = histocl;
namespace compute = boost::compute;

void group_every_frame(cl_command_queue queue, cl_mem xy, std::size_t hits) {
  const hc::runtime runtime(queue);
  const hc::view coordinates(xy, hc::scalar_type::float32, 2 * hits);
  const hc::input radii(hc::expression("hypot(xy[2 * i], xy[2 * i + 1])").bind("xy", coordinates),
                        hc::scalar_type::float32, hits);

  auto plan = hc::plan_grouping(runtime, radii, hc::regular(2, 0, 1), {.max_bins = 256});
  const hc::groups groups = plan.make_output();
  const std::size_t programs = runtime.programs_built();

  for (const int reach : {20, 8}) {
    plan.rebind(hc::regular(2, 0, reach));
    const compute::event done = plan.enqueue(queue, radii, groups);

    // An application would give `done` and the two buffers to its next kernel.
    std::cout << "out to " << reach << ':';
    for (const auto offset : hc::download<std::uint32_t>(groups.offsets.slice(0, 3), queue, done)) {
      std::cout << ' ' << offset;
    }
    std::cout << '\n';
  }
  std::cout << "programs built in the loop: " << runtime.programs_built() - programs << '\n';
}

int main() try {
  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  compute::command_queue queue(context, device);
  const std::vector<float> hits = {3, 4, 0, 1, 9, 0};
  const compute::vector<float> xy(hits.begin(), hits.end(), queue);
  group_every_frame(queue.get(), xy.get_buffer().get(), hits.size() / 2);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

// > out to 20: 0 3 3
// > out to 8: 0 1 2
// > programs built in the loop: 0
