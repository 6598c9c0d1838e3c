#pragma once

#include <bit>
#include <cstdlib>
#include <random>
#include <sstream>
#include <utility>

#include "catch.hpp"

/// Draws the same on every platform, which the standard's distributions don't.
struct lottery {
  explicit lottery(unsigned seed) : random(seed) {}

  std::size_t below(std::size_t limit) { return random() % limit; }
  bool chance(unsigned one_in) { return below(one_in) == 0; }

  /// From 0 to `most`, with each number of digits about as likely as any other.
  std::size_t up_to(std::size_t most) { return below(most + 1) >> below(std::bit_width(most | 1)); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::mt19937 random;
};

/// Those in HISTOCL_SEEDS=FIRST-LAST, or else 1 to `last`.
inline std::pair<unsigned, unsigned> seeds_to_run(unsigned last) {
  unsigned first = 1;
  if (const char* seeds = std::getenv("HISTOCL_SEEDS")) {
    char dash = 0;
    REQUIRE((std::istringstream(seeds) >> first >> dash >> last));
    REQUIRE(dash == '-');
  }
  return {first, last};
}
