#pragma once

// What the terminal drawing and the SVG have in common.

#include <cstdint>
#include <string>
#include <vector>

#include <cli/show/show.hpp>

namespace histocl::cli::show {

/// Neighbouring bins that are drawn as one.
struct bar {
  std::size_t first_bin, end_bin;
  std::uint64_t count;
  /// Its edges, or its first and last bin on an axis with none.
  std::string low, high;
};

/// At most `limit` bars, without the extra bins of `flow`.
std::vector<bar> make_bars(const binned& result, std::size_t limit);

/// Such as "10,851 samples in 60 bins, 12 dropped".
std::string summary(const binned& result, const std::vector<bar>& bars);

std::string with_commas(std::uint64_t value);

/// With no more digits than it takes to come within `tolerance`.
std::string short_text(const number& value, double tolerance);

}  // namespace histocl::cli::show
