// The four operations, one call each.

#include <iostream>
#include <span>
#include <vector>

#include <histocl/histocl.hpp>

namespace hc = histocl;
namespace compute = boost::compute;

void print(const char* name, std::span<const std::uint64_t> values) {
  std::cout << name << ':';
  for (const std::uint64_t value : values) std::cout << ' ' << value;
  std::cout << '\n';
}

int main() try {
  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  const compute::command_queue queue(context, device);
  const hc::runtime runtime(queue);

  const hc::view masses = hc::upload(runtime, std::vector<float>{91, 65, 88, 104, 150, 80});
  const hc::axis axis = hc::regular(3, 60, 120);

  const hc::histogram_result spectrum = hc::histogram(runtime, masses, axis, queue);
  print("counts", spectrum.counts);
  std::cout << "dropped: " << spectrum.dropped << '\n';

  const auto [offsets, items] = hc::group(runtime, masses, axis, queue);
  print("bin 1", std::span(items).subspan(offsets[1], offsets[2] - offsets[1]));

  std::cout << "heavy: " << hc::count_if(runtime, masses, compute::_1 > 100.F, queue) << '\n';

  const hc::view lengths = hc::upload(runtime, std::vector<std::uint8_t>{2, 3, 1, 4});
  const hc::view starts = hc::allocate(runtime, hc::scalar_type::uint64, lengths.size());
  hc::scan(runtime, lengths, starts, hc::exclusive(), queue);
  print("running sums", hc::download<std::uint64_t>(starts, queue));
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

// > counts: 1 3 1
// > dropped: 1
// > bin 1: 0 2 5
// > heavy: 2
// > running sums: 0 2 5 6
