#include <bench/checks.hpp>

#include <stdexcept>

namespace histocl::bench {

void require_right(bool is_right) {
  if (!is_right) throw std::runtime_error("WRONG RESULT");
}

std::size_t check_rounded(const std::vector<std::uint32_t>& counts,
                          const std::vector<std::uint32_t>& truth, std::size_t strays) {
  require_right(counts.size() == truth.size());
  std::size_t inexact = 0;
  double below = 0;
  double truly_below = 0;
  for (std::size_t bin = 0; bin < truth.size(); ++bin) {
    inexact += counts[bin] != truth[bin] ? 1 : 0;
    below += counts[bin];
    truly_below += truth[bin];
    // Whatever it rounds, its count below an edge lies between the true ones at the next edges.
    const bool is_last = bin + 1 == truth.size();
    const double slack = 1e-6 * below + static_cast<double>(strays);
    require_right(below >= truly_below - (is_last ? 0 : truth[bin]) - slack &&
                  below <= truly_below + (is_last ? 0 : truth[bin + 1]) + slack);
  }
  return inexact;
}

}  // namespace histocl::bench
