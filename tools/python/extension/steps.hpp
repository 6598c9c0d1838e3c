#pragma once

// Boxes, tiles, work within bins, quantiles and sparse keys. The operations all block.

#include <vector>

#include <histocl/input/image.hpp>
#include <histocl/quantile.hpp>
#include <histocl/scan.hpp>
#include <histocl/sort.hpp>
#include <histocl/sparse.hpp>

#include "operations.hpp"

namespace histocl::python {

/// For a call that reads the lists of a grouping, which Python's user may have made.
template <class Call>
void with_lists(const Call& call) try {
  call();
} catch (const status_error& fault) {
  throw argument_error(detail::concat("groups: ", fault.what()));
}

inline void sort_lists(const runtime& owner, handle queue, const dataset& keys, bool descends,
                       const std::vector<view>& outputs, const std::vector<handle>& after) {
  with_lists([&] {
    sort(owner, keys, outputs.at(0), descends ? direction::descending : direction::ascending,
         queue_of(queue), {.after = events_of(after)});
  });
}

inline void scan_lists(const runtime& owner, handle queue, const dataset& values, bool is_exclusive,
                       const std::vector<view>& outputs, const std::vector<handle>& after) {
  with_lists([&] {
    scan(owner, values, outputs.at(0), is_exclusive ? exclusive() : inclusive(), queue_of(queue),
         {.after = events_of(after)});
  });
}

/// The outputs are the lower samples, the upper ones and the counts.
inline void quantiles_into(const runtime& owner, handle queue, const dataset& data,
                           const std::vector<double>& shares, const std::vector<handle>& after,
                           const std::vector<output_array>& outputs) {
  const quantile_result found = find_quantiles(owner, data, at_shares(shares), queue_of(queue),
                                               interruptible(events_of(after)));
  copy_into(outputs.at(0), found.lower);
  copy_into(outputs.at(1), found.upper);
  copy_into(outputs.at(2), found.counts);
}

inline std::vector<python_number> equal_frequency_edges(const runtime& owner, handle queue,
                                                        const dataset& data, std::int64_t bins,
                                                        const std::vector<handle>& after) {
  return edges_of(
      equal_frequency(owner, data, bins, queue_of(queue), interruptible(events_of(after))),
      "float64");
}

inline sparse_result find_keys(const runtime& owner, handle queue, const dataset& data,
                               const axis_vector& axes, bool lists_items,
                               const std::vector<handle>& after) {
  return (lists_items ? sparse_group : sparse_histogram)(owner, data, axes, queue_of(queue),
                                                         interruptible(events_of(after)));
}

/// The keys, the counts, and then any sums or items.
inline void copy_keys(const sparse_result& found, const std::vector<output_array>& outputs) {
  copy_into(outputs.at(0), found.keys);
  copy_into(outputs.at(1), found.counts);
  if (!found.weights.empty()) return copy_into(outputs.at(2), found.weights[0][statistic::sum]);
  if (outputs.size() > 2) copy_into(outputs[2], found.items);
}

inline void bind_steps(nb::module_& module) {
  module.def(
      "boxes",
      [](const std::vector<view>& lows, const std::vector<view>& highs, bool is_half_open) {
        return boxes(std::vector<input>(lows.begin(), lows.end()),
                     std::vector<input>(highs.begin(), highs.end()),
                     is_half_open ? box_ends::half_open : box_ends::closed);
      },
      nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>());
  module.def(
      "tiles",
      [](const std::vector<view>& pixels_and_mask, std::size_t height, std::size_t width,
         std::size_t count, std::size_t tile_height, std::size_t tile_width) {
        const image_layout layout{width, height, count};
        const dataset tiles =
            channels(image(pixels_and_mask.at(0), layout)).in_tiles(tile_width, tile_height);
        return pixels_and_mask.size() > 1 ? tiles.masked(image(pixels_and_mask[1], layout)) : tiles;
      },
      nb::keep_alive<0, 1>());
  module.def(
      "masked", [](const dataset& data, const view& mask) { return data.masked(mask); },
      nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>());
  module.def("in_rows", &dataset::in_rows, nb::keep_alive<0, 1>());
  module.def(
      "by_bin",
      [](const dataset& values, const view& offsets, const view& items, bool carries_items) {
        const dataset listed = by_bin(values, {offsets, items});
        return carries_items ? listed.carrying(items) : listed;
      },
      nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>(), nb::keep_alive<0, 3>());

  const nb::arg any;
  module.def("sort_lists", sort_lists, without_gil());
  module.def("scan_lists", scan_lists, without_gil());
  module.def("find_quantiles", quantiles_into, any, any, any, any, any, nb::arg().noconvert(),
             without_gil());
  module.def("equal_frequency_edges", equal_frequency_edges, without_gil());
  module.def("find_keys", find_keys, without_gil());
  nb::class_<sparse_result>(module, "Keys")
      .def_prop_ro("size", [](const sparse_result& found) { return found.keys.size(); })
      .def_prop_ro("items", [](const sparse_result& found) { return found.items.size(); })
      .def("copy_to", copy_keys, nb::arg().noconvert(), without_gil());
}

}  // namespace histocl::python
