// Stretches an image's contrast between two percentiles, which ignore a stray pixel, with no
// read-back between.

#include "example.hpp"

constexpr const char* stretch = R"(
__kernel void stretch(__global uchar* pixels, __global const float* levels) {
  const size_t i = get_global_id(0);
  pixels[i] = convert_uchar_sat_rte((pixels[i] - levels[0]) * 255 / (levels[1] - levels[0]));
})";

void contrast(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view pixels =
      hc::upload(runtime, std::vector<std::uint8_t>{100, 101, 255, 103, 105, 99});
  auto plan = hc::plan_quantiles(runtime, pixels, hc::at_shares({0.2, 0.8}),
                                 {.value_type = hc::scalar_type::float32});
  const hc::quantile_output levels = plan.make_output();

  compute::kernel kernel(build(runtime, stretch), "stretch");
  kernel.set_args(pixels.buffer(), levels.values.buffer());
  const compute::event found = plan.enqueue(queue, pixels, levels);
  queue.enqueue_1d_range_kernel(kernel, 0, pixels.size(), 0, found);
  print("pixels", hc::download<std::uint8_t>(pixels, queue));
}

// > pixels: 0 51 255 153 255 0
