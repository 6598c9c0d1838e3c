// Counts new samples every frame, from and into the application's own buffers.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <histocl/histocl.hpp>
#include <iostream>
namespace hc = histocl;

int main() try {
  const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  const cl::CommandQueue queue(context);
  std::vector<float> masses = {91, 65, 88, 104, 150, 80};
  const cl::Buffer buffer(context, masses.begin(), masses.end(), /*readOnly=*/true);

  // Once: this compiles the kernels.
  const hc::runtime runtime(queue);
  const hc::view samples(buffer, hc::scalar_type::float32, masses.size());
  hc::histogram_plan plan = hc::plan_histogram(runtime, samples, hc::regular(3, 60, 120));
  const cl::Buffer counts(context, CL_MEM_READ_WRITE, 3 * sizeof(cl_uint));
  const hc::histogram_output output{.counts = hc::view(counts, hc::scalar_type::uint32, 3)};

  for (int frame = 0; frame < 2; ++frame) {
    queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, masses.size() * sizeof(float), masses.data());
    plan.enqueue(queue, samples, output);  // returns at once

    // Your next kernel could read `counts`. Here the host does.
    std::array<cl_uint, 3> seen{};
    queue.enqueueReadBuffer(counts, CL_TRUE, 0, sizeof seen, seen.data());
    std::cout << "frame " << frame << ": " << seen[0] << ' ' << seen[1] << ' ' << seen[2] << '\n';
    for (float& mass : masses) mass -= 10;
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

// > frame 0: 1 3 1
// > frame 1: 2 2 0
