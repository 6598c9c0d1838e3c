#include <bench/lists.hpp>

#include <histocl/detail/support.hpp>

namespace histocl::bench {

std::vector<list_case> all_list_cases() {
  using detail::concat;
  using enum list_extra;
  const auto power = [](int bits) { return std::size_t{1} << bits; };
  std::vector<list_case> cases;
  for (const bool is_stable : {true, false}) {
    const std::string start = is_stable ? "lists-stable-" : "lists-any-";
    for (const int bits : {10, 12, 14, 17, 20, 22, 24}) {
      for (const std::uint32_t bins : {16, 256, 4096, 1 << 15, 1 << 18, 1 << 21}) {
        if (bins <= 16 * power(bits))
          cases.push_back(
              {concat(start, "grid-2^", bits, "-", bins), power(bits), bins, 1, is_stable});
      }
    }
    for (const int bits : {17, 20, 24}) {
      cases.push_back(
          {concat(start, "cells-2^", bits, "-drifted"), power(bits), 64, 3, is_stable, true});
      cases.push_back({concat(start, "cells-2^", bits, "-random"), power(bits), 128, 3, is_stable});
    }
    cases.push_back({start + "segments", 2'550'000, 256, 1, is_stable, false, 1000});
  }
  const auto add = [&](const char* name, int bits, std::uint32_t side, list_extra extra) {
    const bool has_cells = side == 64;
    cases.push_back({concat("lists-", name, "-2^", bits), power(bits), side, has_cells ? 3U : 1U,
                     true, has_cells, 0, extra});
  };
  for (const int bits : {12, 17, 20}) {
    add("room", bits, 4096, spare_room);
    add("length", bits, 4096, device_length);
  }
  add("payload", 28, 4096, payload);
  add("records", 20, 64, records);
  add("records", 24, 4096, records);
  add("cursor", 20, 64, cursor);
  add("ranges", 20, 64, ranges);
  return cases;
}

}  // namespace histocl::bench
