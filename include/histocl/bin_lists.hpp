#pragma once

#include <optional>
#include <utility>

#include <histocl/grouping.hpp>

namespace histocl {

/// Item numbers by bin, from a grouping or of the caller's own making: bin `b` lists
/// `items[offsets[b]]` to `items[offsets[b + 1] - 1]`. An item may be listed any number of times.
struct bin_lists {
  /// Both are integers of any type, and there is exactly one offset more than there are bins.
  bin_lists(view offsets, view items, std::optional<view> coefficients = {})
      : offsets(std::move(offsets)),
        items(std::move(items)),
        coefficients(std::move(coefficients)) {}

  bin_lists(const groups& grouped) : bin_lists(grouped.offsets, grouped.items) {}

  view offsets, items;
  /// One for each of `items`, by which a reduction multiplies that item's value.
  std::optional<view> coefficients;
};

/// The values of the listed items, with a segment for each bin: what `sort`, `scan` and
/// `find_quantiles` need to work within bins.
inline dataset by_bin(const dataset& values, const bin_lists& lists) {
  // Of no values, the lists can hold only spare room.
  const view items = values.size() == 0 ? lists.items.slice(0, 0) : lists.items;
  return values.indexed(items).segmented(lists.offsets);
}

/// For the plans that read bin lists.
struct list_options {
  /// The most entries and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

struct list_output {
  view values;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

namespace detail {

/// To kernels, the entries are items, the bins segments, the coefficients weights, and the values a
/// payload.
dataset dataset_of(const bin_lists& lists, const input& values);
dataset dataset_of(const bin_lists& lists, const records& values);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/bin_lists.ipp>
#endif
