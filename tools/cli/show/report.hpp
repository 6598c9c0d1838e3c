#pragma once

// A histogram with the names that people know its parts by.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <files/array.hpp>

namespace histocl::cli::show {

struct dimension {
  std::string name;
  std::size_t bins = 0;
  /// Empty for an axis that has none.
  std::vector<number> edges = {};
  bool has_flow = false, is_closed = false, is_even = false;
  /// Of each slot, if there are densities.
  std::vector<double> widths = {};
  /// Of each bin, on an axis of categories.
  std::vector<std::string> names = {};

  std::string name_of(std::size_t bin) const {
    return names.empty() ? detail::concat(bin) : names[bin];
  }
  /// Slots are the bins and, under `has_flow`, one more on each side.
  std::size_t slots() const { return bins + (has_flow ? 2 : 0); }
  bool is_flow(std::size_t slot) const { return has_flow && (slot == 0 || slot > bins); }
  std::size_t bin_of(std::size_t slot) const { return slot - (has_flow ? 1 : 0); }
};

enum class measure : std::uint8_t {
  count,
  sum,
  sum_of_squares,
  mean,
  variance,
  minimum,
  maximum,
  cumulative,
  density
};

struct measure_names {
  std::string_view json, csv, phrase;
};

constexpr measure_names names_of(measure kind) {
  constexpr std::array<measure_names, 9> names = {
      {{"counts", "count", "samples"},
       {"sums", "sum", "sum"},
       {"sums_of_squares", "sum_of_squares", "sum of squares"},
       {"means", "mean", "mean"},
       {"variances", "variance", "variance"},
       {"minima", "minimum", "minimum"},
       {"maxima", "maximum", "maximum"},
       {"cumulative", "cumulative", "cumulative samples"},
       {"density", "density", "density"}}};
  return names.at(static_cast<std::size_t>(kind));
}

constexpr bool is_of_weights(measure kind) {
  return kind > measure::count && kind < measure::cumulative;
}

struct quantity {
  measure kind;
  /// A value for every bin; one such column for each weight if the measure is of weights.
  std::vector<files::array> columns;
};

struct report {
  std::string title;
  std::size_t dimensions = 1;
  /// One for each dimension, or that many for each channel in turn.
  std::vector<dimension> axes;
  std::vector<std::string> channel_names;
  /// Where each channel starts among a segment's bins, and where the last one ends.
  std::vector<std::size_t> channel_offsets;
  std::optional<std::size_t> segments;
  std::vector<std::string> weight_names;
  /// That of `histogram_result`.
  std::vector<std::size_t> shape;

  std::vector<quantity> quantities;
  /// What the user asked to see.
  std::vector<measure> featured = {measure::count};
  std::vector<double> quantile_levels;
  /// By segment, channel and level.
  std::vector<double> quantiles;
  std::vector<std::pair<double, double>> quantile_intervals;
  std::uint64_t samples = 0, dropped = 0;

  std::size_t channels() const { return channel_names.size(); }
  bool channels_share_axes() const { return axes.size() == dimensions; }

  std::span<const dimension> axes_of(std::size_t channel) const {
    return std::span(axes).subspan(channels_share_axes() ? 0 : channel * dimensions, dimensions);
  }

  const std::vector<files::array>& operator[](measure kind) const {
    return std::ranges::find(quantities, kind, &quantity::kind)->columns;
  }

  std::size_t first_quantile(std::size_t segment, std::size_t channel) const {
    return (segment * channels() + channel) * quantile_levels.size();
  }

  std::span<const double> quantiles_of(std::size_t segment, std::size_t channel) const {
    return std::span(quantiles).subspan(first_quantile(segment, channel), quantile_levels.size());
  }

  std::size_t first_index(std::size_t segment, std::size_t channel) const {
    return segment * channel_offsets.back() + channel_offsets[channel];
  }

  /// Gives `take` the index of each bin of one histogram, and its slot on every axis.
  template <class Take>
  void for_each_bin(std::size_t segment, std::size_t channel, Take take) const {
    const std::span<const dimension> own_axes = axes_of(channel);
    std::vector<std::size_t> slots(dimensions);
    const std::size_t end = first_index(segment, channel + 1);
    for (std::size_t index = first_index(segment, channel); index < end; ++index) {
      take(index, slots);
      for (std::size_t axis = dimensions; axis-- > 0;) {
        if (++slots[axis] < own_axes[axis].slots()) break;
        slots[axis] = 0;
      }
    }
  }
};

}  // namespace histocl::cli::show
