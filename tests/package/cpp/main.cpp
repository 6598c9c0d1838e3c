// Both units have every header, so linking them shows that none defines anything twice.

#include <iostream>

#include "spectrum.hpp"

namespace compute = boost::compute;

int main() try {
  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  const compute::command_queue queue(context, device);
  const histocl::runtime runtime(queue);
  const histocl::view masses =
      histocl::upload(runtime, std::vector<float>{91, 65, 88, 104, 150, 80});

  std::cout << "counts:";
  for (const std::uint64_t count : spectrum(runtime, masses, queue)) std::cout << ' ' << count;
  std::cout << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

// > counts: 1 3 1
