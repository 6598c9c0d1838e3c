#pragma once

// The histogram of any dataset, from its values as real numbers, and its comparison with a result.

#include "exact.hpp"

/// Some items in columns, and how they are to be binned.
struct table_of_values {
  /// Each channel's in turn.
  std::vector<sample_set> coordinates = {};
  std::vector<reference::axis> axes = {};
  std::size_t dimensions = 1;
  std::vector<bool> is_kept = {};
  std::vector<sample_set> weights = {};
  std::vector<std::uint64_t> offsets = {};

  std::size_t channels() const { return coordinates.size() / dimensions; }

  /// Each item's slot in one channel's histogram, of which there are `extent`.
  std::vector<std::int64_t> slots(std::size_t channel, std::size_t& extent) const {
    std::vector<std::int64_t> all(is_kept.size());
    extent = 1;
    for (std::size_t k = channel * dimensions; k < (channel + 1) * dimensions; ++k) {
      const reference::axis& bins = axes[k % axes.size()];
      const auto parts =
          reference::slots(coordinates[k].values, bins, hc::is_integer(coordinates[k].type));
      for (std::size_t i = 0; i < all.size(); ++i) {
        const bool is_dropped = !is_kept[i] || all[i] < 0 || parts[i] < 0;
        all[i] = is_dropped ? reference::dropped
                            : all[i] * static_cast<std::int64_t>(bins.extent()) + parts[i];
      }
      extent *= bins.extent();
    }
    return all;
  }

  /// The items of each bin of the result.
  std::vector<std::vector<std::uint64_t>> bins() const {
    std::vector<std::vector<std::int64_t>> slots_of(channels());
    std::vector<std::size_t> extents(channels());
    for (std::size_t c = 0; c < channels(); ++c) slots_of[c] = slots(c, extents[c]);

    std::vector<std::vector<std::uint64_t>> items;
    for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
      for (std::size_t c = 0; c < channels(); ++c) {
        const std::size_t first = items.size();
        items.resize(first + extents[c]);
        for (std::uint64_t i = offsets[segment]; i < offsets[segment + 1]; ++i) {
          if (slots_of[c][i] != reference::dropped) items[first + slots_of[c][i]].push_back(i);
        }
      }
    }
    return items;
  }
};

/// A statistic of some weights, and the size of the terms that rounding errors grow with.
inline std::pair<real, real> statistic_of(const std::vector<real>& weights, hc::statistic kind,
                                          bool are_integers) {
  const auto count = static_cast<real>(weights.size());
  const auto total = [&](const auto& term) {
    return std::transform_reduce(weights.begin(), weights.end(), real{0}, std::plus(), term);
  };
  const real sum = total([](real w) { return w; });
  const real size = total([](real w) { return std::fabs(w); });
  if (kind == hc::statistic::sum) return {sum, are_integers ? 0 : size};
  if (kind == hc::statistic::mean) return {sum / count, size / count};
  const real squares = total([](real w) { return w * w; });
  if (kind == hc::statistic::sum_of_squares) return {squares, are_integers ? 0 : squares};
  if (kind == hc::statistic::variance) {
    return {total([&](real w) { return (w - sum / count) * (w - sum / count); }) / count,
            10 * squares / count};
  }
  if (weights.empty()) return {are_integers ? 0 : not_a_number, 0};
  if (std::isnan(size)) return {not_a_number, 0};
  return {kind == hc::statistic::minimum ? std::ranges::min(weights) : std::ranges::max(weights),
          0};
}

inline real to_real(const hc::number& value) {
  return value.visit([](auto held) { return static_cast<real>(held); });
}

inline bool is_close(const hc::number& got, hc::statistic kind, const std::vector<real>& values,
                     bool are_integers, const hc::weight_options& weighting) {
  const auto [expected, size] = statistic_of(values, kind, are_integers);
  const bool is_extreme = kind == hc::statistic::minimum || kind == hc::statistic::maximum;
  const bool is_float = got.visit([]<class T>(T) { return std::is_same_v<T, double>; });
  if (weighting.accumulation == hc::accumulation::exact && is_float && !is_extreme)
    return exact::is_right(got.to_double(), kind, values, weighting.output_type);
  const bool is_rough = weighting.accumulation == hc::accumulation::float32 ||
                        weighting.output_type == hc::scalar_type::float32;
  const real found = to_real(got);
  return found == expected || (std::isnan(found) && std::isnan(expected)) ||
         (std::isfinite(expected) &&
          std::fabs(found - expected) <= (is_rough ? 1e-3 : 1e-11) * size);
}

/// The first bin whose statistic is further off than the accumulation allows.
inline std::string first_wrong(const std::vector<hc::number>& got, hc::statistic kind,
                               const sample_set& weights,
                               const std::vector<std::vector<std::uint64_t>>& bins,
                               const hc::weight_options& weighting) {
  if (got.size() != bins.size()) return hc::detail::concat(got.size(), " values");
  const bool are_integers = hc::is_integer(weights.type);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    std::vector<real> values;
    for (const std::uint64_t item : bins[bin]) values.push_back(weights.values[item]);
    if (is_close(got[bin], kind, values, are_integers, weighting)) continue;
    return hc::detail::concat("bin ", bin, " has ", got[bin], ", expected about ",
                              static_cast<double>(statistic_of(values, kind, are_integers).first));
  }
  return "none";
}

/// The whole steps that fixed point makes of a column.
inline sample_set in_steps(const sample_set& weights, const hc::fixed_step& step) {
  sample_set steps{hc::scalar_type::int32};
  for (const real weight : weights.values) {
    const double nearest =
        weights.type == hc::scalar_type::float64
            ? std::rint(static_cast<double>(weight) * (1 / step.size))
            : std::rint(static_cast<float>(weight) * static_cast<float>(1 / step.size));
    const bool is_lifted = step.keeps_nonzero && nearest == 0 && weight != 0;
    steps.values.push_back(is_lifted ? std::copysign(1, weight) : nearest);
  }
  return steps;
}

inline void check_result(const hc::histogram_result& result, const table_of_values& values,
                         const hc::weight_options& weighting = {}) {
  const std::vector<std::vector<std::uint64_t>> bins = values.bins();
  counts expected(bins.size());
  std::ranges::transform(bins, expected.begin(), [](const auto& items) { return items.size(); });
  CHECK_SAME(result.counts, expected);

  REQUIRE(result.weights.size() == values.weights.size());
  for (std::size_t column = 0; column < values.weights.size(); ++column) {
    const sample_set& given = values.weights[column];
    const bool is_fixed = !weighting.steps.empty() && !hc::is_integer(given.type);
    const sample_set weights =
        is_fixed ? in_steps(given, weighting.steps[column % weighting.steps.size()]) : given;
    for (const hc::statistic kind : weighting.statistics) {
      CAPTURE(column, to_string(kind));
      CHECK(first_wrong(result.weights[column][kind], kind, weights, bins, weighting) == "none");
    }
  }
}
