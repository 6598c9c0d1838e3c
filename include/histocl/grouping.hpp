#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/detail/binning_plan.hpp>
#include <histocl/detail/stages/fill.hpp>

namespace histocl {

struct grouping_options {
  /// The most items, bins and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  std::size_t max_segments = 0;
  /// `uint16`, `uint32` or `uint64`. Offsets and positions are `uint32`, or `uint64` with that.
  scalar_type item_type = scalar_type::uint32;
  /// Which of the further outputs of `groups` to write.
  bool with_bins = false, with_positions = false, with_position_bins = false;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// A grouping on the device. Bin `b` holds `items[offsets[b]]` to `items[offsets[b + 1] - 1]`, in
/// ascending order. Bins are numbered as in a histogram's result, on through any segments. Dropped
/// samples are in no bin, so the last offset is the number kept.
struct groups {
  /// One more than there are bins. Any that the plan's further bins would have get the number kept.
  view offsets;
  /// Item numbers, or the dataset's payload, with room for every item.
  view items;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
  /// `int32`: each item's bin, or -1.
  view bins = {};
  /// Each item's position in `items`, or the type's largest value.
  view positions = {};
  /// `int32`: the bin of each position in `items`.
  view position_bins = {};
};

/// A grouping on the host, laid out as `groups` is.
struct grouping_result {
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint64_t> items;
};

/// Compiled kernels that group datasets of one shape. One thread uses a plan at a time.
class grouping_plan : public detail::binning_plan {
 public:
  grouping_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                const grouping_options& options = {})
      : binning_plan(owner, data, axes, options),
        outputs_{options.item_type, options.with_bins, options.with_positions,
                 options.with_position_bins} {
    detail::refuse_weights(shape(), "a grouping");
    if (data.channels() > 1) {
      throw argument_error(detail::concat("a grouping takes 1 channel, not ", data.channels()));
    }
    require_room(options.item_type);
    const bool is_plain = options.item_type == scalar_type::uint32 && !options.with_bins &&
                          !options.with_positions && !options.with_position_bins;
    build(options, is_plain ? key_if_even("grouping") : std::nullopt,
          [&](const detail::planning& plan) {
            fill_.emplace(plan, start_program(data), shape(),
                          static_cast<std::uint32_t>(max_cells()), outputs_);
          });
  }

  /// New buffers, large enough for any call of the plan.
  groups make_output() const {
    const auto per_item = [&](bool is_written, scalar_type type) {
      return is_written ? allocate(owner(), type, max_items()) : view();
    };
    return {allocate(owner(), outputs_.offset_type(), max_cells() + 1),
            per_item(true, entry_type()),
            make_status(),
            per_item(outputs_.writes_bins, scalar_type::int32),
            per_item(outputs_.writes_positions, outputs_.offset_type()),
            per_item(outputs_.writes_position_bins, scalar_type::int32)};
  }

  /// Chains count, scan and fill on `queue`. Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const dataset& data, const groups& output,
                     const wait_list& after = {}) {
    const std::size_t offsets = cells_of(data) + 1;
    std::vector<detail::output_rule> rules = {
        {"offsets", output.offsets, outputs_.offset_type(), offsets},
        {"items", output.items, entry_type(), data.size()}};
    const auto add = [&](const std::string& name, bool is_written, const view& values,
                         scalar_type type) {
      if (is_written) rules.push_back({name, values, type, data.size()});
      if (!is_written && !values.empty())
        throw argument_error(
            detail::concat("the output has ", name, ", but the plan lacks with_", name));
    };
    add("bins", outputs_.writes_bins, output.bins, scalar_type::int32);
    add("positions", outputs_.writes_positions, output.positions, outputs_.offset_type());
    add("position_bins", outputs_.writes_position_bins, output.position_bins, scalar_type::int32);

    const detail::bindings bound = bind_with_axes(data);
    const detail::running_call call = start_call(queue, after, data, bound, rules, output.status);
    fill_->enqueue(call, bound, detail::state_of(data),
                   {static_cast<std::uint32_t>(offsets - 1),
                    output.offsets.slice(0, (std::min)(output.offsets.size(), max_cells() + 1)),
                    output.items, output.bins, output.positions, output.position_bins});
    return call.chain.end();
  }

 private:
  scalar_type entry_type() const {
    const std::optional<detail::source>& payload = shape().payload;
    return payload ? payload->type : outputs_.item_type;
  }

  void require_room(scalar_type type) const {
    if (is_signed(type) || size_of(type) == 1) {
      throw argument_error(
          detail::concat("item_type (", type, ") must be uint16, uint32 or uint64"));
    }
    // With 32 bits the last offset is the limit, and with 16 the last item number.
    const std::uint64_t most =
        type == scalar_type::uint16 ? 65536 : (std::numeric_limits<std::uint32_t>::max)();
    if (type != scalar_type::uint64 && max_items() > most) {
      throw argument_error(detail::concat("a grouping's ", type, " item numbers can't hold ",
                                          max_items(), " items; choose a wider item_type"));
    }
  }

  detail::fill_shape outputs_;
  std::optional<detail::fill_stage> fill_;
};

inline grouping_plan plan_grouping(const runtime& owner, const dataset& data, const axis_list& axes,
                                   const grouping_options& options = {}) {
  return {owner, data, axes, options};
}

/// Lists the items in each bin. Blocks, and compiles on first use.
inline grouping_result group(const runtime& owner, const dataset& data, const axis_list& axes,
                             cl_command_queue queue, const call_options& options = {}) {
  detail::refuse_payload(detail::state_of(data), "group(), unlike a plan,");
  const grouping_options planned{.max_items = detail::rounded_items(data.size()),
                                 .max_bins = detail::rounded_capacity(data, axes),
                                 .item_type = detail::type_to_count(data.size()),
                                 .policy = options.policy};
  grouping_result result;
  detail::run_once<detail::with_output<grouping_plan>>(
      owner, detail::binning_request("group", data, axes, options, 4 * planned.max_items),
      [&](grouping_plan& plan) { plan.rebind(axes); },
      [&](auto& plan) {
        const groups& output = plan.output;
        check_status(output.status, queue, plan.enqueue(queue, data, output, options.after));
        result.offsets =
            detail::download_widened(output.offsets.slice(0, plan.cells_of(data) + 1), queue);
        result.items =
            detail::download_widened(output.items.slice(0, result.offsets.back()), queue);
      },
      data, axes, planned);
  return result;
}

}  // namespace histocl
