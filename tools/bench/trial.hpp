#pragma once

// Something to time and check. Shared with the CUDA peer, so it needs only C++17.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace histocl::bench {

struct outcome {
  /// Counts, sums or a grouping's items.
  std::vector<std::uint32_t> values = {};
  std::vector<std::uint32_t> offsets = {};
};

/// Throws if the outcome is wrong. Returns how many bins are inexact, where rounding is allowed.
using judge = std::function<std::size_t(const outcome&)>;

/// Work that is set up, and owns what it needs.
struct trial {
  /// Does it once, and waits for the result.
  std::function<void()> run;
  /// Judges the last run. A floor has no result, and no check.
  std::function<std::size_t()> check = {};
  /// Floors with the same key move the same bytes, so one time can serve them all.
  std::string floor_key = {};
  /// OpenMP's threads keep their cores for some milliseconds after a loop.
  bool leaves_threads_spinning = false;
};

/// For a check that allows no rounding, and so returns nothing.
template <class Check>
auto exactly(Check check) {
  return [check = std::move(check)](const auto&... result) -> std::size_t {
    check(result...);
    return 0;
  };
}

}  // namespace histocl::bench
