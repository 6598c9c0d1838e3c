// Functions that do a whole job in one call, on stored and on computed samples.

#include "example.hpp"

void one_call(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view xy = hc::upload(runtime, std::vector<float>{3, 4, 0, 1, 9, 0});
  const hc::input radii(hc::expression("hypot(xy[2 * i], xy[2 * i + 1])").bind("xy", xy),
                        hc::scalar_type::float32, 3);
  print("radii", hc::histogram(runtime, radii, hc::regular(2, 0, 12), queue).counts);

  const hc::view masses = hc::upload(runtime, std::vector<float>{91, 65, 88, 104, 150, 80});
  const hc::unary_function is_heavy = hc::expression("x > limit").bind("limit", 100.F);
  std::cout << "heavy: " << hc::count_if(runtime, masses, is_heavy, queue) << '\n';

  const hc::view lengths = hc::upload(runtime, std::vector<std::uint8_t>{2, 3, 1, 4});
  const hc::view starts = hc::allocate(runtime, hc::scalar_type::uint64, lengths.size());
  hc::scan(runtime, lengths, starts, hc::exclusive(), queue);
  print("starts", hc::download<std::uint64_t>(starts, queue));
}

// > radii: 2 1
// > heavy: 2
// > starts: 0 2 5 6
