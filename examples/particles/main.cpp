// A column of particles collapses in a tank. Usage: particles STEPS PICTURE.svg

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "picture.hpp"
#include "simulation.hpp"

namespace {

/// Every other row is shifted, or the column would stand.
std::vector<particle> column() {
  std::vector<particle> particles;
  for (int row = 0; row < 64; ++row) {
    for (int place = 0; place < 48; ++place) {
      particles.push_back({0.5F + 1.05F * static_cast<float>(place) + (row % 2 == 0 ? 0 : 0.5F),
                           0.5F + 0.9F * static_cast<float>(row), 0, 0});
    }
  }
  return particles;
}

/// Tries every pair, to show that the cell list has missed none. The host and the device may round
/// a distance differently.
std::size_t checked_contacts(const std::vector<particle>& particles,
                             const std::vector<cl_uint>& contacts) {
  std::size_t total = 0;
  for (std::size_t k = 0; k < particles.size(); ++k) {
    cl_uint surely = 0, perhaps = 0;
    for (const particle& other : particles) {
      const float gap = std::hypot(other.x - particles[k].x, other.y - particles[k].y);
      surely += gap > 0 && gap < 0.9999F ? 1 : 0;
      perhaps += gap > 0 && gap < 1.0001F ? 1 : 0;
    }
    if (contacts[k] < surely || contacts[k] > perhaps)
      throw std::logic_error("particle " + std::to_string(k) + " has other contacts on the host");
    total += contacts[k];
  }
  return total / 2;
}

}  // namespace

int main(int argc, char** argv) try {
  const int steps =
      argc == 3 ? std::atoi(argv[1]) : 0;  // NOLINT(bugprone-unchecked-string-to-number-conversion)
  if (steps < 1) throw std::invalid_argument("usage: particles STEPS PICTURE.svg");

  const cl::Device device = cl::Device::getDefault();
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  simulation tank(context, queue, column());
  for (int step = 0; step < steps; ++step) tank.step();

  const std::vector<particle> particles = tank.particles();
  std::ofstream picture(argv[2]);
  draw(picture, particles, tank.count_speeds(36, highest_speed));
  if (!picture.flush()) throw std::runtime_error(std::string("can't write ") + argv[2]);

  std::cout << "The last cell list on " << device.getInfo<CL_DEVICE_NAME>() << " took:\n";
  for (const hc::stage_time& stage : tank.profile().stages)
    std::cout << "  " << stage.name << ": " << stage.duration.count() / 1000 << " us\n";
  std::cout << checked_contacts(particles, tank.contacts()) << " pairs of " << particles.size()
            << " particles touch, as a search of all pairs confirms.\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
