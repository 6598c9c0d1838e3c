#pragma once

// The bins that boxes overlap, by the rules of docs/boxes.md, and checks against them.

#include "binning.hpp"

namespace reference {

/// The slots of one axis from that of `low` to that of `high`.
class overlaps {
 public:
  overlaps(const axis& bins, hc::scalar_type type, hc::box_ends ends)
      : bins_(bins),
        type_(type),
        is_half_open_(ends == hc::box_ends::half_open),
        wraps_(bins.options.outside == hc::outside::wrap),
        edges_(bins.edges(hc::is_integer(type), wraps_ ? 1 : 0)) {}

  std::vector<std::int64_t> operator()(real low, real high) const {
    if (!(is_half_open_ ? low < high : low <= high)) return {};
    big first = place_of(low), last = place_of(is_half_open_ ? before(high) : high);
    const std::int64_t n = bins_.bins;
    if (bins_.options.outside == hc::outside::clamp) {
      first = std::min<big>(first, n - 1);
      last = std::max<big>(last, 0);
    }
    const std::int64_t flow = bins_.options.outside == hc::outside::flow ? 1 : 0;
    if (!wraps_whole()) {
      first = std::max<big>(first + flow, 0);
      last = std::min<big>(last + flow, (wraps_ ? 3 * n : n + 2 * flow) - 1);
    }
    const auto extent = static_cast<std::int64_t>(bins_.extent());
    const auto start = static_cast<std::int64_t>(first - floor_divide(first, extent) * extent);
    std::vector<std::int64_t> slots(
        static_cast<std::size_t>(std::clamp<big>(last + 1 - first, 0, extent)));
    for (std::size_t k = 0; k < slots.size(); ++k)
      slots[k] = (start + static_cast<std::int64_t>(k)) % extent;
    return slots;
  }

 private:
  bool wraps_whole() const { return wraps_ && bins_.is_whole(hc::is_integer(type_)); }

  real before(real x) const {
    if (hc::is_integer(type_)) return x - 1;
    if (type_ == hc::scalar_type::float64) return std::nextafter(static_cast<double>(x), -HUGE_VAL);
    return std::nextafter(static_cast<float>(x), -HUGE_VALF);
  }

  big place_of(real x) const {
    if (wraps_whole())
      return floor_divide((scaled(x) - scaled(bins_.lo)) * bins_.bins,
                          scaled(bins_.hi) - scaled(bins_.lo));
    if (wraps_ && x == -infinity) return -1;
    if (bins_.options.closed && x == edges_.back()) return bins_.bins - 1;
    return std::ranges::upper_bound(edges_, x) - edges_.begin() - 1;
  }

  axis bins_;
  hc::scalar_type type_;
  bool is_half_open_, wraps_;
  std::vector<real> edges_;
};

struct box_column {
  axis bins;
  sample_set lows, highs;
};

inline grouping group_boxes(const std::vector<box_column>& columns, hc::box_ends ends,
                            const std::vector<std::uint64_t>& offsets) {
  std::vector<overlaps> sides;
  std::size_t all = offsets.size() - 1;
  for (const box_column& each : columns) {
    sides.emplace_back(each.bins, each.lows.type, ends);
    all *= each.bins.extent();
  }
  std::vector<std::int64_t> entries;
  std::vector<std::uint64_t> owners;
  for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
    for (std::size_t i = offsets[segment]; i < offsets[segment + 1]; ++i) {
      std::vector cells = {static_cast<std::int64_t>(segment)};
      for (std::size_t d = 0; d < columns.size(); ++d) {
        const auto side = sides[d](columns[d].lows.values[i], columns[d].highs.values[i]);
        for (const std::int64_t outer : std::exchange(cells, {})) {
          for (const std::int64_t slot : side)
            cells.push_back(outer * static_cast<std::int64_t>(columns[d].bins.extent()) + slot);
        }
      }
      entries.insert(entries.end(), cells.begin(), cells.end());
      owners.resize(entries.size(), i);
    }
  }
  grouping result = group(entries, all);
  for (std::uint64_t& each : result.items) each = owners[each];
  return result;
}

}  // namespace reference
