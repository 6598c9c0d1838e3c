#include <cli/show/figures.hpp>

#include <cmath>
#include <limits>

#include <cli/show/labels.hpp>
#include <cli/show/pool.hpp>

namespace histocl::cli::show {
namespace {

constexpr std::size_t most_series = 4;

/// What the rows of a figure stand for.
enum class row_kind : std::uint8_t { none, axis, segment, channel };

/// Which bins a figure shows. It covers `segments` times `channels` histograms.
struct subject {
  std::size_t first_segment, segments, first_channel, channels;
  row_kind rows = row_kind::none;
  std::size_t column_axis = 0, row_axis = 0;
};

/// Gives `take` the figures that show every bin of the result once.
template <class Take>
void for_each_subject(const report& result, Take take) {
  const std::size_t segments = result.segments.value_or(1);
  const std::size_t channels = result.channels();
  if (segments == 0) return;
  if (result.dimensions > 1) {
    for (std::size_t part = 0; part < segments * channels; ++part) {
      for (std::size_t second = 1; second < result.dimensions; ++second) {
        for (std::size_t first = 0; first < second; ++first) {
          take({part / channels, 1, part % channels, 1, row_kind::axis, first, second});
        }
      }
    }
  } else if (result.channels_share_axes() && segments <= most_series && channels > 1) {
    for (std::size_t segment = 0; segment < segments; ++segment) {
      take({segment, 1, 0, channels, channels > most_series ? row_kind::channel : row_kind::none});
    }
  } else {
    for (std::size_t channel = 0; channel < channels; ++channel) {
      take({0, segments, channel, 1, segments > most_series ? row_kind::segment : row_kind::none});
    }
  }
}

double volume_of(std::span<const dimension> axes, const std::vector<std::size_t>& slots) {
  double volume = 1;
  for (std::size_t index = 0; index < axes.size(); ++index) {
    const dimension& axis = axes[index];
    if (axis.is_flow(slots[index])) return std::numeric_limits<double>::infinity();
    volume *= axis.widths[slots[index]];
  }
  return volume;
}

/// Makes the figure of one column of one measure.
class figure_maker {
 public:
  figure_maker(const report& result, measure kind, std::size_t weight, const subject& shown)
      : result_(result), kind_(kind), weight_(weight), shown_(shown) {}

  figure make(const figure_limits& limits) const {
    const bool is_map = shown_.rows != row_kind::none;
    figure made{quantity_name(),
                joined({shown_.segments == 1 ? segment_label(result_, shown_.first_segment) : "",
                        shown_.channels == 1 ? channel_label(result_, shown_.first_channel) : ""}),
                ruler(axes_[shown_.column_axis], is_map ? limits.columns : limits.bars),
                make_rows(limits.rows)};
    const std::size_t parts = shown_.segments * shown_.channels;
    if (is_map) made.series.push_back({"", values_of(made, 0, parts)});
    for (std::size_t part = 0; !is_map && part < parts; ++part) {
      const std::string name =
          shown_.channels > 1 ? channel_label(result_, part) : segment_label(result_, part);
      made.series.push_back({parts > 1 ? name : "", values_of(made, part, part + 1)});
    }
    return made;
  }

 private:
  std::string quantity_name() const {
    const std::string phrase(names_of(kind_).phrase);
    return is_of_weights(kind_) ? phrase + " of " + result_.weight_names[weight_] : phrase;
  }

  std::optional<ruler> make_rows(std::size_t limit) const {
    if (shown_.rows == row_kind::axis) return ruler(axes_[shown_.row_axis], limit);
    if (shown_.rows == row_kind::segment) return ruler({"segment", shown_.segments}, limit);
    if (shown_.rows == row_kind::channel) return ruler("channel", result_.channel_names, limit);
    return std::nullopt;
  }

  std::vector<double> values_of(const figure& made, std::size_t first_part, std::size_t end) const {
    const files::array& values = result_[kind_][weight_];
    const files::array& counts = result_[measure::count].front();
    const std::vector<cell>& columns = made.columns.cells();
    std::vector pools(columns.size() * (made.rows ? made.rows->cells().size() : 1), pool(kind_));
    for (std::size_t part = first_part; part < end; ++part) {
      const auto add = [&](std::size_t index, const std::vector<std::size_t>& slots) {
        const std::size_t row_slot = shown_.rows == row_kind::axis ? slots[shown_.row_axis] : part;
        const std::size_t row = made.rows ? made.rows->cell_of(row_slot) : 0;
        pools[row * columns.size() + made.columns.cell_of(slots[shown_.column_axis])].add(
            {values[index].to_double(), counts[index].to_double(),
             kind_ == measure::variance ? result_[measure::sum][weight_][index].to_double() : 0,
             kind_ == measure::density ? volume_of(axes_, slots) : 0});
      };
      result_.for_each_bin(shown_.first_segment + part / shown_.channels,
                           shown_.first_channel + part % shown_.channels, add);
    }

    std::vector<double> drawn(pools.size(), std::numeric_limits<double>::quiet_NaN());
    for (std::size_t index = 0; index < pools.size(); ++index) {
      if (made.rows && pools[index].is_empty()) continue;
      const double height = made.rows ? made.rows->cells()[index / columns.size()].width : 1;
      drawn[index] = pools[index].value(columns[index % columns.size()].width * height);
    }
    return drawn;
  }

  const report& result_;
  measure kind_;
  std::size_t weight_;
  subject shown_;
  std::span<const dimension> axes_ = result_.axes_of(shown_.first_channel);
};

std::string merging_of(const figure& drawn) {
  const std::size_t across = drawn.columns.bins_per_cell();
  const std::size_t up = drawn.rows ? drawn.rows->bins_per_cell() : 1;
  if (across * up == 1) return "";
  return detail::concat("shown ",
                        joined({with_commas(across), drawn.rows ? with_commas(up) : ""}, " × "),
                        " at a time");
}

}  // namespace

gallery make_gallery(const report& result, const figure_limits& limits) {
  gallery made;
  std::size_t left_out = 0;
  for (const measure kind : result.featured) {
    for (std::size_t weight = 0; weight < result[kind].size(); ++weight) {
      for_each_subject(result, [&](const subject& shown) {
        if (made.figures.size() == limits.figures) {
          ++left_out;
        } else {
          made.figures.push_back(figure_maker(result, kind, weight, shown).make(limits));
        }
      });
    }
  }

  if (made.figures.size() == 1) {
    made.summary = summary(result, merging_of(made.figures.front()));
  } else {
    made.summary = summary(result);
    for (figure& each : made.figures) each.part = joined({each.part, merging_of(each)});
  }
  if (left_out > 0) {
    made.omission = detail::concat("Not shown: ", counted(left_out, "more drawing"),
                                   ". JSON, CSV and npy hold every bin.");
  }
  return made;
}

value_span span_of(const figure& drawn) {
  constexpr double largest = 1e300;
  value_span span = drawn.rows ? value_span{largest, -largest} : value_span{0, 0};
  for (const series& each : drawn.series) {
    for (const double value : each.values) {
      if (!std::isfinite(value)) continue;
      span.lo = std::min(span.lo, std::max(value, -largest));
      span.hi = std::max(span.hi, std::min(value, largest));
    }
  }
  if (span.lo > span.hi) return {0, 1};
  // Values that rounding alone sets apart count as equal.
  if (span.hi - span.lo <= std::abs(span.hi) * 1e-9) {
    span = {std::min(span.lo, 0.0), std::max(span.hi, 0.0)};
  }
  return span.hi - span.lo < 1 / largest ? value_span{0, 1} : span;
}

}  // namespace histocl::cli::show
