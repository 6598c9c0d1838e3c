#pragma once

#include <algorithm>

namespace histocl {
namespace detail {

inline bool is_one_source(const channel_columns& values) {
  return std::ranges::count(values, values.front().source, &column::source) == std::ssize(values);
}

HISTOCL_INLINE bool dataset_state::differs_by_channel() const {
  const auto has_several = [](const channel_columns& values) { return values.size() > 1; };
  return std::ranges::any_of(conditions, has_several, &condition::values) ||
         std::ranges::any_of(weights, has_several);
}

HISTOCL_INLINE bool dataset_state::is_table() const {
  constexpr std::size_t pixel_columns = 4;
  return (channels > pixel_columns || channels * dimensions() > dimension_limit ||
          differs_by_channel()) &&
         std::ranges::all_of(coordinates, is_one_source);
}

HISTOCL_INLINE void dataset_state::drop_unused_sources() {
  std::vector<column> used;
  for_each_column([&](const column& each) { used.push_back(each); });
  const source_list all = std::exchange(items, {});
  used = items.take(all, std::move(used), "");
  auto next = used.begin();
  for_each_column([&](column& each) { each = *next++; });
}

HISTOCL_INLINE void dataset_state::cut_into(const tiling& cut) {
  tiles = cut;
  rows = cut.count();
  items.image = {cut.tile.width, cut.count() * cut.tile.height};
  items.size = items.image->width * items.image->height;
}

HISTOCL_INLINE void dataset_state::join_tiles() {
  if (!tiles) return;
  items.image = tiles->image;
  items.size = tiles->image.width * tiles->image.height;
  tiles.reset();
  rows.reset();
}

HISTOCL_INLINE std::vector<column> dataset_state::take(const columns& values,
                                                       std::string_view what) {
  const std::optional<tiling> cut = tiles;
  join_tiles();
  std::vector<column> taken = items.take(state_of(values).items, state_of(values).picked, what);
  if (cut) cut_into(*cut);
  return taken;
}

HISTOCL_INLINE channel_columns dataset_state::take_for_channels(const columns& values,
                                                                std::string_view what) {
  if (values.count() != 1 && values.count() != channels) {
    throw argument_error(
        concat(what, " must be one column",
               channels > 1 ? concat(", or one for each of ", channels, " channels") : "", ", not ",
               values.count()));
  }
  channel_columns taken = take(values, what);
  require_one_source(taken);
  return taken;
}

HISTOCL_INLINE void dataset_state::add_condition(channel_columns values, fragment predicate) {
  if (std::ranges::count(values, values.front()) == std::ssize(values)) values.resize(1);
  conditions.push_back({std::move(values), std::move(predicate)});
  require_table_if_channels_differ();
}

HISTOCL_INLINE void dataset_state::set_weights(std::vector<channel_columns> taken,
                                               weight_options options) {
  if (!weights.empty()) throw argument_error("weighted: give all weights in one call");
  if (taken.size() > weight_limit) {
    throw argument_error(
        concat("weighted: ", taken.size(), " columns are more than ", weight_limit));
  }
  if (options.statistics.empty()) throw argument_error("weighted: statistics is empty");
  if (is_integer(options.output_type) || options.output_type == scalar_type::float16) {
    throw argument_error(
        concat("weighted: output_type (", options.output_type, ") must be float32 or float64"));
  }
  check_steps(taken, options);
  // Adding to a variance takes its mean.
  std::vector<statistic>& kept = options.statistics;
  if (std::ranges::count(kept, statistic::variance) > 0) kept.push_back(statistic::mean);
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  weights = std::move(taken);
  weighting = std::move(options);
  require_table_if_channels_differ();
}

HISTOCL_INLINE void dataset_state::check_steps(const std::vector<channel_columns>& taken,
                                               weight_options& options) const {
  std::vector<fixed_step>& steps = options.steps;
  if (options.accumulation != accumulation::fixed_point) {
    if (steps.empty()) return;
    throw argument_error(
        concat("weighted: steps are for fixed_point accumulation, not ", options.accumulation));
  }
  if (steps.size() != 1 && steps.size() != taken.size()) {
    throw argument_error(concat("weighted: fixed_point needs a step for each column, or one for ",
                                "all, not ", steps.size(), " for ", taken.size()));
  }
  steps.resize(taken.size(), fixed_step(steps.front()));
  for (std::size_t k = 0; k < steps.size(); ++k) {
    const double size = steps[k].size;
    const bool is_whole = is_integer(source_of(taken[k]).type);
    if (is_whole ? size == 1 : size >= 0x1p-100 && size <= 0x1p100) continue;
    throw argument_error(concat("weighted: the step of column ", k, " (", size, ") must be ",
                                is_whole ? "1, as it holds integers" : "from 2^-100 to 2^100"));
  }
}

HISTOCL_INLINE void dataset_state::require_table_if_channels_differ() const {
  if (differs_by_channel()) std::ranges::for_each(coordinates, require_one_source);
}

HISTOCL_INLINE void dataset_state::require_one_source(const channel_columns& values) {
  if (is_one_source(values)) return;
  throw argument_error(
      "where each channel has its own mask or condition, the channels must be the columns of one "
      "view or image, not separate inputs");
}

HISTOCL_INLINE void dataset_state::add_coordinate(channel_columns picked) {
  if (has_boxes()) throw argument_error("against: give all coordinates of boxes to boxes()");
  coordinates.push_back(std::move(picked));
  if (dimensions() > dimension_limit) {
    throw argument_error(concat("a histogram has at most ", dimension_limit, " axes"));
  }
  require_table_if_channels_differ();
  if (channels * dimensions() > dimension_limit && !is_table()) {
    throw argument_error(concat(channels, " channels of ", dimensions(), " axes from separate ",
                                "inputs are more than ", dimension_limit,
                                "; give them as one interleaved or planar view"));
  }
}

HISTOCL_INLINE void dataset_state::set_payload(const input& values) {
  if (state_of(values).length)
    throw argument_error("values that are read by item number can't have with_length");
  payload = detail::source_of(values);
  payload_size = values.size();
}

HISTOCL_INLINE void dataset_state::set_payload(const histocl::records& values) {
  records = {values};
  payload_size = values.size();
}

}  // namespace detail
}  // namespace histocl
