// Gives libFuzzer the target that FUZZ_TARGET names. libfuzzer.sh builds and runs it.

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const histocl::fuzz::target check = histocl::fuzz::targets.at(std::getenv("FUZZ_TARGET"));
  check({bytes, bytes + size});
  return 0;
}
