#include "spectrum.hpp"

std::vector<std::uint64_t> spectrum(const histocl::runtime& runtime, const histocl::view& masses,
                                    cl_command_queue queue) {
  return histocl::histogram(runtime, masses, histocl::regular(3, 60, 120), queue).counts;
}
