#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/axis/axis.hpp>
#include <histocl/detail/axis/even_edges.hpp>
#include <histocl/detail/axis/keys.hpp>

namespace histocl::detail {

/// The keys of the samples inside an axis. There are none if `first_key > last_key`.
struct key_range {
  std::uint64_t first_key = 1, last_key = 0;
  /// Where the axis lies wholly beyond the sample type, no key can mark its ends.
  bool all_below = false, all_above = false;
  /// If not 0, keys are first reduced modulo this, which wraps integers from any distance.
  std::uint64_t period = 0;
  /// The bins of the first and the last key. A wrapping axis numbers on through its periods.
  std::uint32_t first_bin = 0, last_bin = 0;

  bool empty() const { return first_key > last_key; }
};

inline key_range keys_between(const key_space& keys, const number& lo, const number& hi,
                              bool closed) {
  const std::optional<std::uint64_t> first = keys.first_at_least(lo);
  const std::optional<std::uint64_t> last = keys.last_before(hi, closed);
  if (!first || !last) return {.all_below = !first, .all_above = !last};
  return {.first_key = *first, .last_key = *last};
}

/// Makes `range` cover one period, starting at the type's lowest value.
inline void cover_one_period(key_range& range, const key_space& keys, const big_int& span) {
  range = {.first_key = 0, .last_key = keys.max_key()};
  if (span <= keys.max_key()) {
    range.period = static_cast<std::uint64_t>(span);
    range.last_key = range.period - 1;
  }
}

/// For integer samples on an integer axis, whose bins are consecutive keys.
inline key_range direct_range(const axis& bins, const key_space& keys) {
  const axis_state& state = state_of(bins);
  even_edges exact(1, state.lo, state.hi);
  key_range range = keys_between(keys, state.lo, state.hi, state.options.closed);
  range.last_bin = static_cast<std::uint32_t>(state.bins - 1);
  if (state.options.outside == outside::wrap) {
    exact.move_to_period_of(keys.value(0));
    cover_one_period(range, keys, exact.span());
    range.last_bin = static_cast<std::uint32_t>(2 * state.bins - 1);
  }
  if (!range.empty()) {
    const big_int first_value = to_dyadic(keys.value(range.first_key)).mantissa;
    range.first_bin = static_cast<std::uint32_t>(first_value - exact.lo());
  }
  return range;
}

/// An axis's edges, rounded up to the sample type.
struct threshold_table {
  key_range range;
  /// The key at which each bin starts, up to `range.last_bin`.
  std::vector<std::uint64_t> thresholds;
};

/// Takes the edges in order and builds their table.
class threshold_collector {
 public:
  threshold_collector(const key_space& keys, std::size_t bins) : keys_(keys), bins_(bins) {
    thresholds_.reserve(bins);
  }

  template <class Edge>
  void operator()(const Edge& edge) {
    if (seen_ == 0) lo_ = edge;
    if (seen_++ == bins_) {
      hi_ = edge;
    } else if (const auto key = keys_.first_at_least(edge)) {
      thresholds_.push_back(*key);
    }
  }

  key_range range(bool closed) const { return keys_between(keys_, lo_, hi_, closed); }

  threshold_table finish(key_range inside) && {
    if (inside.empty()) return {inside, {}};
    const auto bin_of = [&](std::uint64_t key) {
      return static_cast<std::uint32_t>(std::ranges::upper_bound(thresholds_, key) -
                                        thresholds_.begin() - 1);
    };
    inside.first_bin = bin_of(inside.first_key);
    inside.last_bin = bin_of(inside.last_key);
    thresholds_.resize(inside.last_bin + std::size_t{1});
    return {inside, std::move(thresholds_)};
  }

 private:
  key_space keys_;
  std::size_t bins_, seen_ = 0;
  number lo_, hi_;
  std::vector<std::uint64_t> thresholds_;
};

inline threshold_table make_thresholds(const axis& bins, const key_space& keys) {
  const axis_state& state = state_of(bins);
  const bool wraps = state.options.outside == outside::wrap;
  const auto n = static_cast<std::int64_t>(state.bins);

  if (state.listed_edges) {
    threshold_collector collect(keys, state.bins);
    for (const number& edge : *state.listed_edges) collect(edge);
    const key_range inside = collect.range(state.options.closed);
    return std::move(collect).finish(inside);
  }

  even_edges exact(state.bins, state.lo, state.hi);
  const bool in_integers = !keys.is_float() && exact.has_whole_bounds();
  // One period of integers touches two periods of the axis; other samples reach one on each side.
  const std::int64_t first = wraps && !in_integers ? -n : 0;
  const std::int64_t last = wraps ? 2 * n : n;
  threshold_collector collect(keys, static_cast<std::size_t>(last - first));
  if (in_integers) {
    if (wraps) exact.move_to_period_of(keys.value(0));
    exact.round_up(first, last, std::ref(collect));
  } else {
    exact.round_to_nearest(first, last, std::ref(collect));
  }

  key_range inside = collect.range(state.options.closed);
  if (wraps && in_integers) cover_one_period(inside, keys, exact.span());
  // The previous period may start below the doubles, but never includes -inf.
  if (wraps) inside.first_key = keys.nearest_finite(inside.first_key);
  return std::move(collect).finish(inside);
}

}  // namespace histocl::detail
