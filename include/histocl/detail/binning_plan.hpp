#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/search.hpp>

namespace histocl::detail {

/// One-call functions plan for this many bins, so that nearby bin counts share a program. Larger
/// counts step by less, as they may decide whether the counters fit in local memory.
inline std::size_t rounded_capacity(const dataset& data, const axis_list& axes) {
  const bin_layout layout(axes, data.channels(), data.dimensions());
  const std::size_t bins = layout.bins;
  const std::size_t rounded =
      bins <= 8192 ? std::bit_ceil(bins) : round_up(bins, std::bit_floor(bins) / 4);
  const std::size_t slot_count = rounded + layout.slot_count() - bins;
  return saturated_product(slot_count, state_of(data).segments()) <= result_limit / 2 ? rounded
                                                                                      : bins;
}

inline bool has_listed_edges(const axis& bins) {
  return traits_of(bins.kind()).has_edges && !traits_of(bins.kind()).is_even;
}

/// For a one-call function with axes. `output_bytes` doesn't count what grows with the bins.
inline plan_request binning_request(std::string_view operation, const dataset& data,
                                    const axis_list& axes, const call_options& options,
                                    std::size_t output_bytes = 0) {
  const bin_layout layout(axes, data.channels(), data.dimensions());
  const dataset_state& state = state_of(data);
  // A bin has up to 16 bytes of outputs and as many for each statistic; a listed edge 128 in
  // tables.
  const std::size_t per_bin = 16 * (1 + state.weights.size() * state.weighting.statistics.size());
  plan_request request{
      concat(operation, " ", layout.slot_count(), " ", layout.bins), data, options,
      output_bytes + (std::min)(saturated_product(layout.slot_count() * per_bin, state.segments()),
                                result_limit)};
  for (const axis& each : layout.given) {
    const std::optional<unary_function>& function = state_of(each).function;
    request.name += concat(" ", each.kind(), " ", each.options().outside);
    request.output_bytes += has_listed_edges(each) ? 128 * each.bins() : 0;
    if (function) request.add(state_of(*function));
  }
  return request;
}

inline void require_result_size(std::size_t segments, std::size_t slot_count) {
  if (saturated_product(segments, slot_count) <= result_limit) return;
  throw argument_error(concat(segments > 1 ? concat(segments, " segments of ") : "", slot_count,
                              " bins are more than the ", result_limit, " that a result may have"));
}

/// A plan with axes.
class binning_plan : public plan_base {
 public:
  /// As they were given.
  const histocl::axis& axis(std::size_t number = 0) const { return layout_.given.at(number); }
  std::size_t max_bins() const { return max_bins_; }
  std::size_t max_segments() const { return segment_capacity(); }

  /// Where each channel starts in one segment of the result, and then that segment's size.
  const std::vector<std::size_t>& channel_offsets() const { return layout_.channel_offsets; }

  /// The size of the result for `data`: the bins of all its channels and segments.
  std::size_t cells_of(const dataset& data) const {
    return state_of(data).segments() * layout_.slot_count();
  }

  /// Takes other axes of the same kinds and outside rules, with up to `max_bins()` bins. Nothing
  /// is built, and calls that are already enqueued keep the axes they had.
  void rebind(const axis_list& axes) {
    bin_layout layout(axes, shape().channels, shape().dimensions());
    require_same_shape(layout_, layout);
    require_capacity(layout);
    if (!std::ranges::equal(layout.given, layout_.given, same_bins)) binner_ = binner_for(layout);
    layout_ = std::move(layout);
  }

 protected:
  template <class Options>
  binning_plan(const runtime& owner, const dataset& data, const axis_list& axes,
               const Options& options, bool may_search = false)
      : plan_base(owner, data, options),
        layout_(axes, data.channels(), data.dimensions()),
        max_bins_(options.max_bins != 0 ? options.max_bins : layout_.bins),
        max_slots_(saturated_sum(max_bins_, layout_.slot_count() - layout_.bins)),
        searches_(may_search && can_search(shape(), axis())),
        limits_(resolver(options.policy, limits_of(owner)).limits()) {
    require_result_size(max_segments(), max_slots_);
    require_capacity(layout_);
    binner_ = binner_for(layout_);
  }

  const bin_layout& layout() const { return layout_; }
  std::uint32_t max_slots() const { return static_cast<std::uint32_t>(max_slots_); }
  std::size_t max_cells() const { return max_slots_ * max_segments(); }
  bool searches() const { return searches_; }

  /// Listed edges and custom functions cost more for each sample than what entries are tuned on.
  std::optional<plan_key> key_if_even(std::string_view operation) const {
    const bool is_even = !has_listed_edges(axis()) && !state_of(axis()).function;
    return is_even && !searches_ ? key_if_plain(operation, max_bins_) : std::nullopt;
  }

  bindings bind_with_axes(const dataset& data) const {
    bindings bound = bind(data);
    binner_->bind(bound);
    return bound;
  }

  /// Starts a program that has the items and the axes.
  program_builder start_program(const dataset& data) const {
    program_builder builder(limits_, bind_with_axes(data));
    add_items(builder, shape());
    binner_->add_source(builder, shape());
    return builder;
  }

 private:
  void require_capacity(const bin_layout& layout) const {
    if (layout.bins > max_bins_ || layout.slot_count() > max_slots_) {
      throw argument_error(concat(
          layout.given.size() == 1 ? "the axis has " : "the axes have ", layout.bins, " bins",
          layout.bins > max_bins_ ? ""
                                  : concat(" and ", layout.slot_count() - layout.bins, " for flow"),
          ", but the plan's max_bins is ", max_bins_));
    }
  }

  binner binner_for(const bin_layout& layout) const {
    return {owner(), limits_, shape(),
            searches_ ? bin_layout(as_searched(layout.given.front()), 1, 1) : layout};
  }

  bin_layout layout_;
  std::size_t max_bins_, max_slots_;
  bool searches_;
  device_limits limits_;
  std::optional<binner> binner_;
};

}  // namespace histocl::detail
