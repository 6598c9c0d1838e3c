// Host data goes through the device in chunks, and through several devices if there are any.

#include "example.hpp"

void streaming(const hc::runtime& runtime, compute::command_queue& queue) {
  const std::vector<float> samples(3000, 0.75F);
  const hc::view on_host = hc::host_view(samples);
  const hc::axis halves = hc::regular(2, 0, 1);

  const auto show = [](std::uint64_t done, std::uint64_t all) {
    print("done", std::array{done, all});
  };
  print("counts",
        hc::histogram(runtime, on_host, halves, queue, {.chunk_bytes = 8000, .on_progress = show})
            .counts);

  std::vector<hc::device_queue> devices;
  for (const compute::device& device : queue.get_device().platform().devices()) {
    const compute::context context(device);
    const compute::command_queue own(context, device);
    devices.push_back({hc::runtime(own), own});
  }
  print("on all devices", hc::histogram(devices, on_host, halves).counts);
}

// > done: 2000 3000
// > done: 3000 3000
// > counts: 0 3000
// > on all devices: 0 3000
