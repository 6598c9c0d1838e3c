#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <histocl/histocl.hpp>
#include <iostream>
namespace hc = histocl;

int main() try {
  // What your application has already: a context, a queue and a buffer.
  const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  const cl::CommandQueue queue(context);
  std::vector<float> masses = {91, 65, 88, 104, 150, 80};
  const cl::Buffer buffer(context, masses.begin(), masses.end(), /*readOnly=*/true);

  const hc::runtime runtime(queue);
  const hc::view samples(buffer, hc::scalar_type::float32, masses.size());
  const hc::axis axis = hc::regular(3, 60, 120);  // 3 bins, from 60 to 120
  const hc::histogram_result result = hc::histogram(runtime, samples, axis, queue);
  for (const auto count : result.counts) std::cout << count << ' ';
  std::cout << "and " << result.dropped << " outside\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
// > 1 3 1 and 1 outside
